import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Does a step for each item. Ctrl-C and its like stop it only between steps, and their exit code is then returned. */
export async function eachUntilSignal<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  step: (item: Item) => Promise<void>,
): Promise<number | undefined> {
  let exitCode: number | undefined;
  const stop = (signal: NodeJS.Signals): void => void (exitCode = 128 + constants.signals[signal]);
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    for await (const item of items) {
      // Signals and failed output are heard only when the event loop turns.
      await setImmediate();
      if (exitCode !== undefined) break;
      await step(item);
    }
    return exitCode;
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}
