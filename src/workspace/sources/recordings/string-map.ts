import type { Span } from '../../../text/lines';

/** How a string is written: with backslash escapes, with doubled single quotes, or as it is. */
export type Escaping = 'backslash' | 'quote' | 'none';

const HEX_DIGITS: Record<string, number> = { x: 2, u: 4, U: 8 };
const isBlank = (code: number): boolean => code === 32 || code === 10 || code === 13 || code === 9;

/**
 * Maps spans of a string's value to where the string is written, from `start` on. YAML folds and indents only white
 * space, so the two are matched by all their other characters.
 */
export function stringMap(source: string, start: number, escaping: Escaping, value: string): (span: Span) => Span {
  let offsets: Uint32Array | undefined;

  const lengthAt = (at: number): number => {
    if (escaping === 'backslash' && source[at] === '\\') return 2 + (HEX_DIGITS[source[at + 1]!] ?? 0);
    return escaping === 'quote' && source[at] === "'" ? 2 : 1;
  };

  /** How many UTF-16 units that are not white space the character or escape stands for. */
  const unitsAt = (at: number, length: number): number => {
    if (length === 1) return isBlank(source.charCodeAt(at)) ? 0 : 1;
    if (length === 2) return /[nrt \t\r\n]/.test(source[at + 1]!) ? 0 : 1;
    const code = parseInt(source.slice(at + 2, at + length), 16);
    return isBlank(code) ? 0 : code > 0xffff ? 2 : 1;
  };

  const align = (): Uint32Array => {
    const aligned = new Uint32Array(value.length);
    for (let at = start, index = 0; index < value.length && at < source.length;) {
      const length = lengthAt(at);
      const units = unitsAt(at, length);
      while (isBlank(value.charCodeAt(index))) aligned[index++] = at;
      for (let unit = 0; unit < units; unit += 1) aligned[index++] = at;
      at += length;
    }
    return aligned;
  };

  return (span) => {
    offsets ??= align();
    const first = offsets[span.start] ?? start;
    const last = offsets[span.end - 1] ?? first;
    return { start: first, end: last + lengthAt(last) };
  };
}
