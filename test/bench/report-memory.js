// Preloaded into each measured process, to tell its peak memory in kilobytes.
process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
