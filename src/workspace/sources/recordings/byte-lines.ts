const [LINE_FEED, RETURN, SPACE] = [0x0a, 0x0d, 0x20];
/** Enough for the keys that recorders write. */
const HEAD_BYTES = 80;

/** The lines of a UTF-8 file, which are decoded only when asked for. Lines and columns count from 0. */
export class ByteLines {
  private readonly bytes: Buffer;
  /** Ends with the end of the file. */
  private readonly starts: number[];

  constructor(file: Buffer) {
    this.bytes = withoutLoneReturns(file);
    this.starts = lineStarts(this.bytes);
  }

  get count(): number {
    return this.starts.length - 1;
  }

  /** The first column from this one on that holds no space. */
  skipSpaces(line: number, column: number): number {
    const start = this.starts[line]!;
    let at = start + column;
    while (at < this.bytes.length && this.bytes[at] === SPACE) at += 1;
    return at - start;
  }

  /** The first line from `line` on that is indented by exactly `column` spaces, or else `end`. */
  nextIndentedBy(column: number, line: number, end: number): number {
    const { bytes, starts } = this;
    for (; line < end; line += 1) {
      const at = starts[line]! + column;
      if (at < starts[line + 1]! && bytes[at] !== SPACE && this.skipSpaces(line, 0) === column) break;
    }
    return line;
  }

  /** The next few characters of a line. Only those in ASCII are right. */
  head(line: number, column: number): string {
    const start = this.starts[line]! + column;
    return this.bytes.toString('latin1', start, Math.min(start + HEAD_BYTES, this.starts[line + 1]!));
  }

  /** Whole lines, up to the start of `end`. */
  text(line: number, end: number): string {
    return this.bytes.toString('utf8', this.starts[line], this.starts[end]);
  }
}

function lineStarts(bytes: Buffer): number[] {
  const starts = [bytes.toString('utf8', 0, 3) === '\uFEFF' ? 3 : 0];
  for (let start = 0; (start = bytes.indexOf(LINE_FEED, start) + 1) > 0;) starts.push(start);
  starts.push(bytes.length);
  return starts;
}

/** In YAML a lone carriage return ends a line too. A line feed in its place moves nothing. */
function withoutLoneReturns(file: Buffer): Buffer {
  if (!file.includes(RETURN)) return file;
  return Buffer.from(file.toString('latin1').replace(/\r(?!\n)/g, '\n'), 'latin1');
}
