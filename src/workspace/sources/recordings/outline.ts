import type { ByteLines } from './byte-lines';
import { Unreadable, type Body, type Part } from './part';
import { parseYaml } from './yaml-part';

/** The rest of a line that is blank, a comment, a directive or the start of a document. */
const NO_CONTENT = /^(?:%|(?:---\s)?\s*(?:#|$))/;
const KEY = /^(["']?)([\w-]+)\1:(?=\s|$)/;
const DASH = /^-(?=\s)/;
/** Such as a URL, a method or a status, which means just what it says. */
const ONE_WORD = /^ +(\w\S*)\s*$/;

/** Lines and columns count from 0. */
interface Member {
  key?: string;
  line: number;
  /** Of its key or dash. */
  column: number;
  valueColumn: number;
  /** The line after its last. */
  end: number;
}

/**
 * A value in block YAML, whose members are found by their indentation alone. Most of a cassette is replies, headers and
 * calls to other APIs, and this way only the values that are asked for are decoded and parsed.
 */
export class Outline implements Part {
  private found: Member[] | undefined;
  private read: Part | undefined;

  constructor(
    private readonly lines: ByteLines,
    private readonly place: Member = { line: 0, column: 0, valueColumn: 0, end: lines.count },
    /** Reads the same value as a part of the one around it. */
    private readonly viaParent?: () => Part | undefined,
  ) {}

  get(key: string): Part | undefined {
    const members = (this.found ??= this.findMembers());
    if (members.length === 0) return this.parse()?.get(key);
    const member = members.find((each) => each.key === key);
    return member && new Outline(this.lines, member, () => this.parse()?.get(key));
  }

  items(): Part[] {
    const members = (this.found ??= this.findMembers());
    if (members.length === 0) return this.parse()?.items() ?? [];
    if (members[0]!.key !== undefined) return [];
    return members.map((member, index) => new Outline(this.lines, member, () => this.parse()?.items()[index]));
  }

  scalar(): string | undefined {
    const { line, valueColumn, end } = this.place;
    return ONE_WORD.exec(this.lines.text(line, end).slice(valueColumn))?.[1] ?? this.parse()?.scalar();
  }

  body(): Body {
    const part = this.parse();
    if (!part) throw new Unreadable();
    return part.body();
  }

  /** None, unless the value is a block mapping or a block sequence. */
  private findMembers(): Member[] {
    const { lines } = this;
    const { end } = this.place;
    let { line } = this.place;
    let column = lines.skipSpaces(line, this.place.valueColumn);
    let head: string;
    while (NO_CONTENT.test((head = lines.head(line, column)))) {
      if ((line += 1) >= end) return [];
      column = lines.skipSpaces(line, 0);
    }
    const marker = DASH.test(head) ? DASH : KEY;
    if (!marker.test(head)) return [];

    const members: Member[] = [];
    for (; line < end; line = lines.nextIndentedBy(column, line + 1, end)) {
      const match = marker.exec(lines.head(line, column));
      if (!match) continue;
      if (members.length > 0) members.at(-1)!.end = line;
      members.push({ key: match[2], line, column, valueColumn: column + match[0].length, end });
    }
    return members;
  }

  private parse(): Part | undefined {
    if (this.read) return this.read;
    const { key, line, column, end } = this.place;
    const text = this.lines.text(line, end);
    const indent = ' '.repeat(column);
    // The dash of a list around it may stand on its first line.
    const whole = parseYaml({ text, line: line + 1 }, text.startsWith(indent) ? text : indent + text.slice(column));
    if (!this.viaParent) this.read = whole;
    // It has an alias of something outside it.
    else if (!whole) this.read = this.viaParent();
    else this.read = key === undefined ? whole.items()[0] : whole.get(key);
    return this.read;
  }
}
