const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** One line on standard error that is written over, if that is a terminal. */
export class Progress {
  private readonly timer: NodeJS.Timeout | undefined;
  private shown = '';

  constructor(describe: () => string) {
    const { stderr, env } = process;
    if (!stderr.isTTY || env.TERM === 'dumb') return;
    this.timer = setInterval(() => {
      // A line that wraps could not be written over.
      const line = describe().slice(0, (stderr.columns || 80) - 1);
      if (line !== this.shown) stderr.write(CLEAR_LINE + (this.shown = line));
    }, REDRAW_MS).unref();
  }

  /** Makes room for other output. The line comes back by itself. */
  clear(): void {
    if (this.shown) process.stderr.write(CLEAR_LINE);
    this.shown = '';
  }

  stop(): void {
    clearInterval(this.timer);
    this.clear();
  }
}
