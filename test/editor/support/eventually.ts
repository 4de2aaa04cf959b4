import { setTimeout as sleep } from 'node:timers/promises';

export const PATIENCE_MS = 45_000;

/** Repeats a check until it neither throws nor returns false or null, and returns its result. Asserting is enough. */
export async function eventually<T>(check: () => T | PromiseLike<T>, timeout = PATIENCE_MS): Promise<T> {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      const result = await check();
      if (result === false || result === null) throw new Error(`Still ${result}: ${check}`);
      return result;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(100);
  }
}

/** Waits for a value that is truthy, such as the result of a `find`. */
export function until<T>(find: () => T | PromiseLike<T>, timeout = PATIENCE_MS): Promise<NonNullable<T>> {
  return eventually(async () => {
    const found = await find();
    if (!found) throw new Error(`Still ${found}: ${find}`);
    return found;
  }, timeout);
}
