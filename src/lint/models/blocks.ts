// The blocks around a line of code, by indentation alone.

/** No person wrote a longer line. */
export const LONGEST_LINE = 1000;
const MOST_OPENERS = 4;
/** How far a block's first or last line is looked for. */
const MOST_LINES = 400;

export class Blocks {
  readonly rows: string[];
  /** Worked out on demand. The ids of a list all look at the same lines. */
  private readonly indents: (number | undefined)[];

  constructor(code: string) {
    this.rows = code.split(/\r\n?|\n/);
    this.indents = this.rows.map(() => undefined);
  }

  /** The lines that open the blocks around a row, nearest first. */
  openersOf(row: number): string[] {
    const openers: string[] = [];
    let indent = this.indentAt(row);
    for (
      let at = row - 1;
      at >= Math.max(0, row - MOST_LINES) && indent > 0 && openers.length < MOST_OPENERS;
      at -= 1
    ) {
      if (this.indentAt(at) >= indent || this.rows[at]!.trim() === '') continue;
      openers.push(this.rows[at]!.slice(0, LONGEST_LINE));
      indent = this.indentAt(at);
    }
    return openers;
  }

  /** The line that closes the nearest of them, or else nothing. */
  closerOf(row: number): string {
    for (let at = row + 1; at < Math.min(this.rows.length, row + MOST_LINES); at += 1)
      if (this.indentAt(at) < this.indentAt(row)) return this.rows[at]!.slice(0, LONGEST_LINE);
    return '';
  }

  private indentAt(row: number): number {
    return (this.indents[row] ??= indentOf(this.rows[row]!));
  }
}

/** An item of a YAML list may stand right below its key, so its dash counts. */
const indentOf = (line: string): number => /^\s*(?:-(?= ))?/.exec(line)![0].length;
