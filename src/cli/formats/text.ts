import { styleText } from 'node:util';
import type * as StringWidth from 'string-width';
import { Lines, type Span } from '../../text/lines';
import { printable } from '../../text/printable';
import { maskKeys } from '../../text/secrets';
import type { FileReport } from './report';

const COLOUR = { error: 'red', warning: 'yellow', hint: 'cyan' } as const;

// A minified file is one endless line, so a frame shows only this much around the finding.
const CONTEXT = 50;

/** Each finding with the line that it is about. */
export function printFindings(reports: FileReport[], stream: NodeJS.WriteStream): void {
  const colours = stream.isTTY && stream.hasColors();
  for (const report of reports) if (report.findings.length > 0) stream.write(formatText(report, colours));
}

function formatText({ file, text, findings }: FileReport, colours: boolean): string {
  const paint: typeof styleText = (style, words) =>
    colours ? styleText(style, words, { validateStream: false }) : words;
  const lines = new Lines(text);
  const masked = maskKeys(text);

  return findings
    .map((finding) => {
      const { severity, message, rule, start, end } = finding;
      const { line, column } = lines.positionAt(start);
      const place = paint('bold', `${oneLine(file)}:${line}:${column}:`);
      const heading = `${place} ${paint(COLOUR[severity], `${severity}:`)} ${oneLine(message)} ${paint('dim', `[${rule}]`)}\n`;
      if (end === 0) return `${heading}\n`;
      const [source, underline] = frame(masked, lines.spanOf(line), finding);
      const gutter = ' '.repeat(String(line).length);
      return `${heading}${paint('dim', `  ${line} |`)} ${source}\n${paint('dim', `  ${gutter} |`)} ${paint(COLOUR[severity], underline)}\n\n`;
    })
    .join('');
}

function frame(text: string, line: Span, finding: Span): [source: string, underline: string] {
  const from = Math.max(line.start, finding.start - CONTEXT);
  const markedEnd = Math.min(line.end, finding.end, finding.start + CONTEXT);
  const to = Math.min(line.end, markedEnd + CONTEXT);
  const shown = (start: number, end: number): string => printable(text.slice(start, end)).replaceAll('\t', '  ');
  const before = (from > line.start ? '…' : '') + shown(from, finding.start);
  const marked = shown(finding.start, markedEnd);
  return [
    before + marked + shown(markedEnd, to) + (to < line.end ? '…' : ''),
    ' '.repeat(widthOf(before)) + '^'.repeat(Math.max(1, widthOf(marked))),
  ];
}

/** In a terminal's columns. The library is slow to load and to run, and most lines have no need of it. */
function widthOf(text: string): number {
  return /^[ -~\u2026]*$/.test(text) ? text.length : (require('string-width') as typeof StringWidth).default(text);
}

const oneLine = (text: string): string => printable(text).replace(/\r?\n/g, '␊');
