import { toPointer, type ParsedText, type Path, type Repair } from '../json';
import type { Severity } from '../providers';
import { maskKeys, type Lines, type Span } from '../text';
import type { Fix, Report, RuleReport } from './engine/rule';
import type { RuleId } from './lint';

/** A fix to what lies between the values, where edits by path do not reach. */
export interface Cut {
  title: string;
  cut: Span;
}

export interface Finding extends Span {
  rule: RuleId;
  severity: Severity;
  message: string;
  path: Path;
  /** Keeps the request's meaning, so it may be applied unasked. */
  fix?: Fix | Cut | Repair;
  suggestions: (Fix | Cut)[];
  /** A migration that solves the problem, and the message without its advice to run that. */
  migration?: Report['migration'] & { problem: string };
  /** For a model in a list to pick from: its id, and how a finding for the whole list names it. */
  listed?: { id: string; words: string };
  /** For a model in code, whose warning gets no more severe on the day that it shuts down. */
  hasShutDown?: boolean;
}

export function toFinding(parsed: ParsedText, report: Omit<RuleReport, 'usual'>): Finding {
  const { rule, severity, path, on, span = parsed.locate(path, on), fix, suggestions = [] } = report;
  const message = maskKeys(report.message);
  const finding: Finding = { rule, severity, message, path, start: span.start, end: span.end, fix, suggestions };
  if (!report.migration) return finding;
  const { to, model } = report.migration;
  const advice = `"llmreq migrate --to ${to}${model ? ` --model ${model}` : ''}" converts the file.`;
  return { ...finding, message: `${message} ${advice}`, migration: { to, model, problem: message } };
}

export const byPosition = (a: Span, b: Span): number => a.start - b.start;

/** Where something lies, as reports give it. */
export interface FindingPlace {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** Within the request's body, or the expectation. */
  pointer: string;
}

/** `lines` are those of a text that starts at `firstLine` of its file, and `span` is in that text. */
export function findingPlaceOf(lines: Lines, firstLine: number, span: Span, path: Path): FindingPlace {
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
