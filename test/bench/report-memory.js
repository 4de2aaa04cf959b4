// Loaded before each measured program. It reports the program's CPU time and peak memory on a pipe of their own.
const { readFileSync, writeSync } = require('node:fs');

process.on('exit', () => {
  const usage = process.resourceUsage();
  // On Linux, maxRSS starts from the size of the parent process.
  if (process.platform === 'linux') usage.maxRSS = Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status'))[1]);
  writeSync(3, JSON.stringify(usage));
});
