/** Work that cannot start, for a reason that the user can fix. The message says how, and is shown as it is. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

/** For work that nobody asked for, where a refusal is no reason to complain. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
