import { toPointer, type Path } from '../json/value';
import type { Lines, Span } from '../text/lines';
import { maskKeys } from '../text/secrets';

/** Where something lies, as reports give it. */
export interface Place {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** Within the request's body, or the expectation. */
  pointer: string;
}

/** `lines` are those of a text that starts at `firstLine` of its file, and `span` is in that text. */
export function placeOf(lines: Lines, firstLine: number, span: Span, path: Path): Place {
  const start = lines.positionAt(span.start);
  const end = lines.positionAt(span.end);
  return {
    line: firstLine + start.line - 1,
    column: start.column,
    endLine: firstLine + end.line - 1,
    endColumn: end.column,
    pointer: maskKeys(toPointer(path)),
  };
}
