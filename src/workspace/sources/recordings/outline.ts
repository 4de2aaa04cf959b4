import { Unreadable, type Body, type Part } from './part';
import { parseYaml } from './yaml-part';

/** Blank lines, comments and the start of a document, up to the first character of content. */
const TO_CONTENT = /(?:\s+|#.*|^---(?=\s)|^%.*)*/my;
const KEY = /(["']?)([\w-]+)\1:(?=\s|$)/y;
/** Such as a URL, a method or a status, which means just what it says. */
const ONE_WORD = /^ +(\w\S*)\s*$/;
const DASH = /-(?=\s)/y;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

interface Member {
  key?: string;
  /** Of its key or dash. */
  start: number;
  valueStart: number;
  end: number;
}

/**
 * A value in block YAML, whose members are found by their indentation alone. Most of a cassette is replies, headers and
 * calls to other APIs, and this way only the values that are asked for reach the parser.
 */
export class Outline implements Part {
  private found: Member[] | undefined;
  private read: Part | undefined;

  constructor(
    private readonly text: string,
    private readonly place: Member = { start: 0, valueStart: 0, end: text.length },
    /** Reads the same value as a part of the one around it. */
    private readonly viaParent?: () => Part | undefined,
  ) {}

  get(key: string): Part | undefined {
    const members = (this.found ??= this.findMembers());
    if (members.length === 0) return this.parse()?.get(key);
    const member = members.find((each) => each.key === key);
    return member && new Outline(this.text, member, () => this.parse()?.get(key));
  }

  items(): Part[] {
    const members = (this.found ??= this.findMembers());
    if (members.length === 0) return this.parse()?.items() ?? [];
    if (members[0]!.key !== undefined) return [];
    return members.map((member, index) => new Outline(this.text, member, () => this.parse()?.items()[index]));
  }

  scalar(): string | undefined {
    const { valueStart, end } = this.place;
    return ONE_WORD.exec(this.text.slice(valueStart, end))?.[1] ?? this.parse()?.scalar();
  }

  body(): Body {
    const part = this.parse();
    if (!part) throw new Unreadable();
    return part.body();
  }

  /** None, unless the value is a block mapping or a block sequence. */
  private findMembers(): Member[] {
    const { text } = this;
    const { valueStart, end } = this.place;
    const first = valueStart + matchAt(TO_CONTENT, text, valueStart)![0].length;
    const column = this.columnOf(first);
    const marker = matchAt(DASH, text, first) ? DASH : KEY;
    if (first >= end || !matchAt(marker, text, first)) return [];

    const indent = ' '.repeat(column);
    const members: Member[] = [];
    const take = (start: number): void => {
      const match = matchAt(marker, text, start);
      if (!match) return;
      if (members.length > 0) members.at(-1)!.end = start - column;
      members.push({ key: match[2], start, valueStart: marker.lastIndex, end });
    };
    take(first);
    for (let line = text.indexOf('\n', first) + 1; line > 0 && line < end; line = text.indexOf('\n', line) + 1) {
      if (text[line + column] !== ' ' && text.startsWith(indent, line)) take(line + column);
    }
    return members;
  }

  private parse(): Part | undefined {
    if (this.read) return this.read;
    const { key, start, end } = this.place;
    const column = this.viaParent ? this.columnOf(start) : 0;
    const text = ' '.repeat(column) + this.text.slice(start, end);
    const whole = parseYaml({ text, offset: start - column });
    if (!this.viaParent) this.read = whole;
    // It has an alias of something outside it.
    else if (!whole) this.read = this.viaParent();
    else this.read = key === undefined ? whole.items()[0] : whole.get(key);
    return this.read;
  }

  private columnOf(offset: number): number {
    return offset - (this.text.lastIndexOf('\n', offset) + 1 || (this.text.startsWith('\uFEFF') ? 1 : 0));
  }
}
