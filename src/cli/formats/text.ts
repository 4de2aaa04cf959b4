import { styleText } from 'node:util';
import type { Finding } from '../../lint';
import {
  counted,
  getOrCreate,
  grouped,
  Lines,
  maskKeys,
  mayHoldSecret,
  printable,
  repeatFinder,
  widthOf,
  type Span,
} from '../../text';
import type { Fingerprint } from '../../workspace';
import { rowOf, type FindingRow, type printedChanges } from './report';

const COLOUR = { error: 'red', warning: 'yellow', hint: 'cyan' } as const;

// A minified file is one endless line, so a frame shows only this much around the finding.
const CONTEXT = 50;

/** A finding that repeats more often than this gets one entry, with this many more places. */
export const MOST_REPEATS = 3;
/** One rule can have something different to say about each of 50,000 lines. */
const MOST_ENTRIES_OF_RULE = 50;

/** The text around a finding. `line` is absent where that is a recorded body, and no line of the file. */
export interface Frame {
  line?: number;
  source: string;
  underline: string;
}

export interface Shown {
  row: FindingRow;
  frame?: Frame;
  fingerprint?: Fingerprint;
  changes?: ReturnType<typeof printedChanges>;
}

export const repeatKeyOf = ({ rule, severity, message }: FindingRow): string => `${rule} ${severity} ${message}`;

/** Each finding with the line that it is about. */
export function printFindings(file: string, text: string, findings: Finding[], stream: NodeJS.WriteStream): void {
  const [lines, frameOf] = [new Lines(text), framer(text, 1)];
  for (const finding of findings) {
    stream.write(formatEntry([{ row: rowOf(file, lines, 1, finding), frame: frameOf(finding) }], painterFor(stream)));
  }
}

/** As `printFindings`, with one entry for what repeats. */
export function printGrouped(findings: Shown[], stream: NodeJS.WriteStream): void {
  const groups = new Map<string, Shown[]>();
  const firsts = findings.filter((finding) => {
    const group = getOrCreate(groups, repeatKeyOf(finding.row), () => []);
    group.push(finding);
    return group.length <= MOST_REPEATS;
  });
  const paint = painterFor(stream);
  const entries = new Map<string, number>();
  const leftOut = new Map<string, number>();
  let text = '';
  for (const finding of firsts) {
    const group = groups.get(repeatKeyOf(finding.row))!;
    const entry = group.length > MOST_REPEATS ? group : [finding];
    if (entry[0] !== finding) continue;
    // By severity too, so that warnings never crowd out an error.
    const which = `${finding.row.severity}s of ${finding.row.rule}`;
    entries.set(which, (entries.get(which) ?? 0) + 1);
    if (entries.get(which)! <= MOST_ENTRIES_OF_RULE) text += formatEntry(entry, paint);
    else leftOut.set(which, (leftOut.get(which) ?? 0) + entry.length);
  }
  for (const [which, count] of leftOut) text += `More ${which}: ${grouped(count)}. --format json lists them all.\n\n`;
  if (text !== '') stream.write(text);
}

/** For captured requests, whose files' names say nothing: one entry for each thing to change, the worst and commonest first. */
export function printByCause(findings: Shown[], stream: NodeJS.WriteStream): void {
  const causes = new Map<string, Shown[]>();
  for (const finding of findings) getOrCreate(causes, causeOf(finding.row), () => []).push(finding);
  const entries = Array.from(causes.values(), (group) => ({
    ...group[0]!,
    count: new Set(group.map(({ row }) => row.file)).size,
  }));
  const rankOf = ({ row }: Shown): number => Object.keys(COLOUR).indexOf(row.severity);
  const paint = painterFor(stream);
  for (const { row, frame, count } of entries.sort((a, b) => rankOf(a) - rankOf(b) || b.count - a.count)) {
    const where = count > 1 ? `In ${counted(count, 'request')}, such as ${locationOf(row)}` : `In ${locationOf(row)}`;
    stream.write(`${[headingOf(row, paint), ...frameLines(row, frame, paint), `  ${where}`].join('\n')}\n\n`);
  }
}

/** One line of code makes a mistake at any turn of a conversation, and its message then quotes another id each time. */
function causeOf(row: FindingRow): string {
  const isInTurn = /^\/(messages|input)\/\d/.test(row.pointer);
  return isInTurn ? `${row.rule} ${row.severity} ${row.pointer.replace(/\/\d+/g, '/')}` : repeatKeyOf(row);
}

const painterFor =
  (stream: NodeJS.WriteStream): typeof styleText =>
  (style, words) =>
    stream.isTTY && stream.hasColors() ? styleText(style, words, { validateStream: false }) : words;

function formatEntry(group: Shown[], paint: typeof styleText): string {
  const { row, frame } = group[0]!;
  const lines = [`${paint('bold', `${locationOf(row)}:`)} ${headingOf(row, paint)}`, ...frameLines(row, frame, paint)];
  if (group.length > 1) {
    const files = new Set(group.map((each) => each.row.file)).size;
    lines.push(
      `  ${paint('bold', `${grouped(group.length)} times in ${counted(files, 'file')}.`)} The next places:`,
      ...group.slice(1, 1 + MOST_REPEATS).map((each) => `    ${locationOf(each.row)}`),
    );
  }
  return `${lines.join('\n')}\n\n`;
}

const headingOf = ({ severity, message, rule }: FindingRow, paint: typeof styleText): string =>
  `${paint(COLOUR[severity], `${severity}:`)} ${oneLine(message)} ${paint('dim', `[${rule}]`)}`;

function frameLines({ severity }: FindingRow, frame: Frame | undefined, paint: typeof styleText): string[] {
  if (!frame) return [];
  const number = String(frame.line ?? '');
  return [
    `${paint('dim', `  ${number} |`)} ${frame.source}`,
    `${paint('dim', `  ${' '.repeat(number.length)} |`)} ${paint(COLOUR[severity], frame.underline)}`,
  ];
}

const locationOf = ({ file, line, column }: FindingRow): string => `${oneLine(file)}:${line}:${column}`;

/** Makes frames for spans of a text that starts at `firstLine` of its file. */
export function framer(text: string, firstLine: number | undefined): (span: Span) => Frame | undefined {
  let lines: Lines | undefined;
  let masked: string | undefined;
  const wasTested = repeatFinder();
  return (span) => {
    if (span.end === 0) return undefined;
    const { line } = (lines ??= new Lines(text)).positionAt(span.start);
    const whole = lines.spanOf(line);
    if (masked === undefined && !wasTested(line) && mayHoldSecret(text, whole)) masked = maskKeys(text);
    return { line: firstLine && firstLine + line - 1, ...frame(masked ?? text, whole, span) };
  };
}

function frame(text: string, line: Span, finding: Span): Frame {
  const from = Math.max(line.start, finding.start - CONTEXT);
  const markedEnd = Math.min(line.end, finding.end, finding.start + CONTEXT);
  const to = Math.min(line.end, markedEnd + CONTEXT);
  const shown = (start: number, end: number): string => printable(text.slice(start, end)).replaceAll('\t', '  ');
  const before = (from > line.start ? '…' : '') + shown(from, finding.start);
  const marked = shown(finding.start, markedEnd);
  return {
    // Joined into a copy, since a slice would keep the whole text in memory.
    source: [before, marked, shown(markedEnd, to), to < line.end ? '…' : ''].join(''),
    underline: ' '.repeat(widthOf(before)) + '^'.repeat(Math.max(1, widthOf(marked))),
  };
}

const oneLine = (text: string): string => printable(text).replace(/\r?\n/g, '␊');
