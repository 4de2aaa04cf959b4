import type { Span } from '../../../text/lines';
import type { Excerpt } from '../entry';

/** A recorded body as JSON text, with the way from a span of that back to the lines that hold it. */
export interface Body {
  text: string;
  excerpt: Excerpt;
  locate: (span: Span) => Span;
}

/** A value in a recording, whether that is YAML or JSON. Nothing is read before it is asked for. */
export interface Part {
  get(key: string): Part | undefined;
  items(): Part[];
  /** Of a string or a number. */
  scalar(): string | undefined;
  /** A string's content, or the JSON of anything else. */
  body(): Body;
}

/** The YAML of one call is broken, or its aliases expand without end. */
export class Unreadable extends Error {}

/** Base64 has no place for a field, so every finding points at where it starts. */
export function fromBase64({ text, excerpt, locate }: Body, prefix = ''): Body {
  return {
    text: Buffer.from(text.slice(prefix.length), 'base64').toString(),
    excerpt,
    locate: () => locate({ start: 0, end: 1 }),
  };
}
