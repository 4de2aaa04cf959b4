import type { Finding } from '../../index';
import { toPointer } from '../../json/value';
import type { Severity } from '../../lint/rule';
import { Lines } from '../../text/lines';
import { maskKeys } from '../../text/secrets';

export interface FileReport {
  /** As it is printed. */
  file: string;
  text: string;
  findings: Finding[];
}

/** A finding as `--format json` prints it. */
export interface Row {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  pointer: string;
  rule: string;
  severity: Severity;
  message: string;
}

export function rowsOf({ file, text, findings }: FileReport): Row[] {
  const lines = new Lines(text);
  return findings.map(({ start, end, path, rule, severity, message }) => {
    const { line: endLine, column: endColumn } = lines.positionAt(end);
    const pointer = maskKeys(toPointer(path));
    return { file, ...lines.positionAt(start), endLine, endColumn, pointer, rule, severity, message };
  });
}

/** JSON.stringify leaves DEL and the C1 controls raw, and terminals obey some of them. */
export function jsonText(value: unknown): string {
  const escape = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(value, null, 2).replace(/[\x7F-\x9F]/g, escape)}\n`;
}
