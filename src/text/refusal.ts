/** Work that cannot start, for a reason that the user can mend. The message says how, and is shown as it is. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}
