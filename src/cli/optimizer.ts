// V8's optimizing compiler is set up for servers. In a command that ends within seconds, it can cost more than it saves.

import { setFlagsFromString as setFlag } from 'node:v8';

const WORTHWHILE_MICROSECONDS = 1_000_000;
/** With fewer, nothing runs often enough to be optimized. */
const MANY_FILES = 50;

/** For work that mostly waits for a server: the compiler stays off until there has been real work to do. */
export function delayOptimizer(): void {
  setFlag('--no-opt');
  const timer = setInterval(() => {
    if (process.cpuUsage().user < WORTHWHILE_MICROSECONDS) return;
    setFlag('--opt');
    clearInterval(timer);
  }, 250).unref();
}

/** Lint's time is spread over hundreds of functions. Without inlining, they take much less time to optimize. */
export function lightenOptimizer(files: number): void {
  if (files >= MANY_FILES) setFlag('--no-turbo-inlining');
}
