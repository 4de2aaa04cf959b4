// Preloaded into each measured process, to tell its peak memory and its CPU time.
process.on('exit', () => require('node:fs').writeSync(3, JSON.stringify(process.resourceUsage())));
