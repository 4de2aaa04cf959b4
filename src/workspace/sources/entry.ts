import type { Kind } from '../../kinds/kind';
import type { Finding } from '../../lint/finding';
import type { Span } from '../../text/lines';
import type { Config } from '../config';
import type { EndpointChoice } from '../endpoint';
import type { RequestFile } from '../request-file';

/** A file that may hold requests. */
export interface SourceFile {
  /** Absolute. */
  path: string;
  config: Config;
  /** By its suffix, a route or a flag. Without one, its content decides. */
  kind?: Kind;
  /** Where the user has said that it goes, which decides the limits of a Batch file. */
  choice?: EndpointChoice;
}

/** Whole lines of a file, with their endings. */
export interface Excerpt {
  text: string;
  /** The number of the first, from 1. */
  line: number;
}

/**
 * One place in a file: the whole of a request file, a line of a Batch file, or a call in a recording. Except in a
 * recording, the excerpts of a file's entries add up to its text, which is how a file is rewritten. A recorded call's
 * excerpt holds its body, and is empty if the call is skipped.
 */
export interface Entry {
  format: 'request' | 'batch' | 'recording';
  excerpt: Excerpt;
  /** A Batch line's `custom_id`. */
  id?: string;
  /** What is wrong around the body, such as a repeated `custom_id`. Spans and fixes are within the excerpt. */
  findings: Finding[];
  /** Absent where the entry is skipped, or too broken to have one. */
  request?: SourceRequest;
  skipped?: 'recorded-refusal' | 'other-api' | 'unreadable';
}

export interface SourceRequest extends RequestFile {
  /** Where a recording sent it, unless a route says otherwise. Else empty. */
  choice: EndpointChoice;
  /** Where a span of the body lies in the excerpt. If the body is encoded, where the body starts. */
  locate(span: Span): Span;
  /** The excerpt with another body in it, or why the request must be left alone. */
  rewriting(): { withBody: (text: string, kind: Kind) => string } | { refusal: string };
}

/** Where a request goes: what the user asks for outright wins over where it was recorded. */
export function choiceFor({ choice }: SourceRequest, asked: EndpointChoice): EndpointChoice {
  if (asked.endpoint !== undefined || asked.baseUrl !== undefined) return asked;
  return asked.provider ? { provider: asked.provider } : choice;
}
