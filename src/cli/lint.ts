import { Refusal, fixAll, lintOptionsFor, type Kind, type ProviderId } from '../index';
import { ParsedText } from '../json/parse';
import { isObject } from '../json/value';
import { whyNotRewritable } from '../kinds/shape';
import { currentDate, lint, profileFor } from '../lint/lint';
import type { Severity } from '../lint/rule';
import { wholeFileFinding } from '../lint/text-findings';
import { printable } from '../text/printable';
import { readText } from '../workspace/read';
import { writeText } from '../workspace/write';
import { findFiles, type FoundFile } from '../workspace/find';
import { shownPath } from './files';
import { Coverage } from './formats/coverage';
import { formatGithub } from './formats/github';
import { jsonText, rowsOf, type FileReport } from './formats/report';
import { formatSarif } from './formats/sarif';
import { printFindings } from './formats/text';
import { eachUntilSignal } from './signals';

export interface LintFlags {
  fix?: boolean;
  format: 'text' | 'json' | 'github' | 'sarif';
  maxWarnings?: number;
  date?: string;
  provider?: ProviderId;
  kind?: Kind;
}

const MACHINE_FORMATS = { json: jsonText, github: formatGithub, sarif: formatSarif };

interface Checked extends FileReport {
  /** Why --fix leaves the file alone. */
  skipReason?: string;
  /** Why the fixed text could not be saved. */
  writeError?: string;
  isFixed?: boolean;
}

export async function lintFiles(paths: string[], flags: LintFlags): Promise<number> {
  const { format, date = currentDate(), maxWarnings = Infinity } = flags;
  const { files, faults } = findFiles(paths.length > 0 ? paths : ['.'], flags);
  const reports: Checked[] = faults.map(({ path, fault }) => unreadable(path, fault));
  const coverage = new Coverage();
  let checked = 0;
  const check = async (file: FoundFile): Promise<void> => {
    const report = await checkFile(file, flags, date, coverage);
    if (report) reports.push(report);
    checked += 1;
  };
  let interrupted: number | undefined;
  if (flags.fix) interrupted = await eachUntilSignal(files, check);
  else for (const file of files) await check(file);

  if (format === 'text') printFindings(reports, process.stdout);
  else process.stdout.write(MACHINE_FORMATS[format](reports.flatMap(rowsOf)));
  if (flags.fix) printFixes(reports, format === 'text' ? process.stdout : process.stderr);
  if (format === 'text') process.stdout.write(`${summary(reports, checked, flags)}\n${coverage.describe('file')}`);

  const tooMany = count(reports, 'warning') > maxWarnings;
  if (tooMany) process.stderr.write(`llmreq: --max-warnings allows ${counted(maxWarnings, 'warning')}.\n`);
  if (interrupted) process.stderr.write(`llmreq: Stopped after ${checked} of ${counted(files.length, 'file')}.\n`);
  const failed = tooMany || count(reports, 'error') > 0 || reports.some(({ writeError }) => writeError);
  return interrupted ?? (failed ? 1 : 0);
}

/** The findings are those of the text that is on the disk afterwards. Undefined if there is nothing to say. */
async function checkFile(
  found: FoundFile,
  { fix, provider }: LintFlags,
  date: string,
  coverage: Coverage,
): Promise<Checked | undefined> {
  const { path, kind } = found;
  if (!kind) return unreadable(path, 'It is not a request file.');
  try {
    const original = new ParsedText(readText(path));
    const options = lintOptionsFor({ ...found, kind, parsed: original }, { provider }, date);
    const findings = lint(original, options);
    if (isObject(original.value)) coverage.add(profileFor(original, options));
    if (findings.length === 0) return undefined;
    const report = { file: shownPath(path), text: original.text, findings };
    if (!findings.some((finding) => finding.fix)) return report;
    const skipReason = whyNotRewritable(path, kind, original.value);
    if (skipReason || !fix) return { ...report, skipReason };

    const fixed = fixAll(original, options);
    if (fixed.parsed === original) return report;
    return await writeText(path, fixed.parsed.text).then(
      () => ({ ...report, text: fixed.parsed.text, findings: fixed.findings, isFixed: true }),
      (error: Refusal) => ({ ...report, writeError: error.message }),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return unreadable(path, error.message);
  }
}

function printFixes(reports: Checked[], stream: NodeJS.WriteStream): void {
  for (const { file, isFixed, skipReason, writeError } of reports) {
    if (isFixed) stream.write(printable(`Fixed ${file}\n`));
    if (skipReason) stream.write(printable(`Did not fix ${file}: ${skipReason}\n`));
    // Standard output may be going to the same full disk.
    if (writeError) process.stderr.write(printable(`llmreq: Could not fix ${file}: ${writeError}\n`));
  }
}

function summary(reports: Checked[], files: number, { fix }: LintFlags): string {
  const counts = (['error', 'warning', 'hint'] as const)
    .filter((severity) => count(reports, severity) > 0)
    .map((severity) => counted(count(reports, severity), severity));
  const fixed = reports.filter(({ isFixed }) => isFixed).length;
  const fixable = reports
    .flatMap(({ skipReason, findings }) => (skipReason ? [] : findings))
    .filter((finding) => finding.fix);
  return (
    `${counts.join(', ') || 'No problems'} in ${counted(files, 'file')}.` +
    (fixed > 0 ? ` Fixed ${counted(fixed, 'file')}.` : '') +
    (!fix && fixable.length > 0 ? ` ${fixable.length} can be fixed with --fix.` : '')
  );
}

const count = (reports: FileReport[], wanted: Severity): number =>
  reports.flatMap(({ findings }) => findings).filter(({ severity }) => severity === wanted).length;

function unreadable(path: string, message: string): FileReport {
  return { file: shownPath(path), text: '', findings: [wholeFileFinding('unreadable', message)] };
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
