import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The reason of an abort that no signal caused. */
export const OUTPUT_CLOSED = 'Nobody reads the output.';

/** Listens for Ctrl-C and its like, which then no longer end the process. Returns the way to stop listening. */
function onStopSignal(listener: (exitCode: number, signal: NodeJS.Signals) => void): () => void {
  const handle = (signal: NodeJS.Signals): void => listener(128 + constants.signals[signal], signal);
  for (const signal of SIGNALS) process.on(signal, handle);
  return () => SIGNALS.forEach((signal) => process.off(signal, handle));
}

/** Does work that ends early on a signal, or once nobody reads its output. A signal's exit code replaces the work's. */
export async function untilStopped(work: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController();
  let interrupted: number | undefined;
  const stopListening = onStopSignal((exitCode, signal) => {
    // Only a second Ctrl-C is the user's own: a closing terminal or a wrapper may send the others twice.
    if (interrupted && signal === 'SIGINT') process.exit(exitCode);
    interrupted ??= exitCode;
    controller.abort();
  });
  // After `| head`, say, there is no point in paying for more.
  process.stdout.once('error', () => controller.abort(OUTPUT_CLOSED));
  const code = await work(controller.signal).finally(stopListening);
  return interrupted ?? code;
}

/** Does a step for each item. A signal stops it only between steps, and its exit code is then returned. */
export async function eachUntilSignal<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  step: (item: Item) => void | Promise<void>,
): Promise<number | undefined> {
  let exitCode: number | undefined;
  const stopListening = onStopSignal((code) => (exitCode = code));
  try {
    for await (const item of items) {
      // Signals and failed output are heard only when the event loop turns.
      await setImmediate();
      if (exitCode !== undefined) break;
      await step(item);
    }
    return exitCode;
  } finally {
    stopListening();
  }
}
