import type { Path } from '../request/json';
import type { Span } from '../request/lines';
import type { ParsedText } from '../request/parse';
import { maskKeys } from '../request/secrets';
import type { Fix, Report, Severity } from './rule';

/** A mend of what lies between the values, where edits by path do not reach. */
export interface Cut {
  title: string;
  cut: Span;
}

export type Mend = Fix | Cut;

export interface Finding extends Span {
  rule: string;
  severity: Severity;
  message: string;
  path: Path;
  /** Keeps the request's meaning, so it may be applied unasked. */
  fix?: Mend;
  suggestions: Mend[];
}

export type RuleReport = Report & { rule: string; severity: Severity };

export function toFinding(parsed: ParsedText, report: RuleReport): Finding {
  const { rule, severity, message, path, on, span = parsed.locate(path, on), fix, suggestions = [] } = report;
  return { rule, severity, message: maskKeys(message), path, start: span.start, end: span.end, fix, suggestions };
}

export const byPosition = (a: Span, b: Span): number => a.start - b.start;
