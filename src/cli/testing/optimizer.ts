import { setFlagsFromString } from 'node:v8';

const WORTHWHILE_MICROSECONDS = 1_000_000;

/**
 * A test run mostly waits for its server, and in a short one V8's optimizing compiler uses a fifth of the CPU time and
 * saves none. So it stays off until the run has shown that it has real work to do.
 */
export function delayOptimizer(): void {
  setFlagsFromString('--no-opt');
  const timer = setInterval(() => {
    if (process.cpuUsage().user < WORTHWHILE_MICROSECONDS) return;
    setFlagsFromString('--opt');
    clearInterval(timer);
  }, 250).unref();
}
