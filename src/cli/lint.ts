import { fixAll } from '../lint/fix';
import { currentDate, lint, lintOptionsFor } from '../lint/lint';
import type { Severity } from '../lint/rule';
import { wholeFileFinding } from '../lint/text-findings';
import type { ProviderId } from '../providers/providers';
import type { Kind } from '../request/kind';
import { ParsedText } from '../request/parse';
import { readText } from '../request/read';
import { Refusal } from '../request/refusal';
import { writeText } from '../request/write';
import { findFiles, shownPath } from './files';
import { formatGithub } from './formats/github';
import { jsonText, rowsOf, type FileReport } from './formats/report';
import { formatSarif } from './formats/sarif';
import { printFindings } from './formats/text';

export interface LintFlags {
  fix?: boolean;
  format: 'text' | 'json' | 'github' | 'sarif';
  maxWarnings?: number;
  date?: string;
  provider?: ProviderId;
  kind?: Kind;
}

const MACHINE_FORMATS = { json: jsonText, github: formatGithub, sarif: formatSarif };

export async function lintFiles(paths: string[], flags: LintFlags): Promise<number> {
  const { format, provider, date = currentDate(), maxWarnings = Infinity } = flags;
  const { files, faults } = findFiles(paths.length > 0 ? paths : ['.'], flags.kind);
  const reports = faults.map(({ path, fault }) => unreadable(path, fault));
  let fixed = 0;

  for (const { path, kind, config } of files) {
    try {
      const original = new ParsedText(readText(path));
      const options = lintOptionsFor({ path, kind, config, parsed: original }, { provider }, date);
      const { parsed, findings } = flags.fix
        ? fixAll(original, options)
        : { parsed: original, findings: lint(original, options) };
      if (parsed !== original) {
        await writeText(path, parsed.text);
        fixed += 1;
      }
      if (findings.length > 0) reports.push({ file: shownPath(path), text: parsed.text, findings });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reports.push(unreadable(path, error.message));
    }
  }

  const findings = reports.flatMap((report) => report.findings);
  const count = (wanted: Severity): number => findings.filter(({ severity }) => severity === wanted).length;
  if (format === 'text') {
    printFindings(reports, process.stdout);
    const counts = (['error', 'warning', 'hint'] as const)
      .filter(count)
      .map((severity) => counted(count(severity), severity));
    const fixable = flags.fix ? 0 : findings.filter(({ fix }) => fix).length;
    const mending =
      (fixed > 0 ? ` Fixed ${counted(fixed, 'file')}.` : '') + (fixable > 0 ? ` --fix mends ${fixable}.` : '');
    process.stdout.write(`${counts.join(', ') || 'No problems'} in ${counted(files.length, 'file')}.${mending}\n`);
  } else {
    process.stdout.write(MACHINE_FORMATS[format](reports.flatMap(rowsOf)));
  }

  const tooMany = count('warning') > maxWarnings;
  if (tooMany) process.stderr.write(`llmreq: --max-warnings allows ${counted(maxWarnings, 'warning')}.\n`);
  return tooMany || count('error') > 0 ? 1 : 0;
}

function unreadable(path: string, message: string): FileReport {
  return { file: shownPath(path), text: '', findings: [wholeFileFinding('unreadable', message)] };
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
