import type { Span } from '../text/lines';
import type { ParsedText } from './parse';

/** The text as a server takes it: without byte order mark, comments or trailing commas. */
export function strictJson({ text, problems }: ParsedText): string {
  const extras = problems.filter(({ cause }) => cause === 'comment' || cause === 'trailing-comma');
  return cut(text, extras).replace(/^\uFEFF/, '');
}

/** The text without some spans. A line that held nothing else goes too. */
export function cut(text: string, spans: readonly Span[]): string {
  const kept: string[] = [];
  let from = 0;
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    let { start } = span;
    if (/^[ \t]*[\r\n]/.test(text.slice(span.end, span.end + 80))) {
      while (start > from && ' \t'.includes(text[start - 1]!)) start -= 1;
      if (start > from && text[start - 1] === '\n') start -= 1;
      if (start > from && text[start - 1] === '\r') start -= 1;
    }
    kept.push(text.slice(from, start));
    from = span.end;
  }
  return kept.join('') + text.slice(from);
}
