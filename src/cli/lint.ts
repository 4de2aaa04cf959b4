import { resolve } from 'node:path';
import type { Kind } from '../kinds';
import { documentOf, unreadable, type DocumentSettings, type SentTo } from '../language';
import { currentDate } from '../lint';
import { staleDataNotice, type ProviderId } from '../providers';
import { counted, grouped, Refusal } from '../text';
import {
  Configs,
  Expectations,
  extensionFor,
  fileInFolder,
  findFiles,
  isSource,
  writeText,
  type FoundFile,
} from '../workspace';
import { readStandardInput, shownPath, STDIN_NAME } from './files';
import { formatGithub, formatSarif } from './formats/ci';
import { formatJson } from './formats/report';
import { printByCause, printGrouped } from './formats/text';
import { baselinesOf, countStale, updateBaselines } from './linting/baselines';
import { LintCache } from './linting/cache';
import { checkFile, FileResult, fixFile, type Checking } from './linting/check-file';
import { countOf, hasContent, printFixes, refusalsOf, skippedIn, summaryOf, wasChecked } from './linting/summary';
import { ProgressLine } from './progress';
import { eachUntilSignal } from './signals';
import { printExact, printPieces } from './streams';

export interface LintFlags {
  fix?: boolean;
  format: 'text' | 'json' | 'github' | 'sarif';
  maxWarnings?: number;
  date?: string;
  provider?: ProviderId;
  kind?: Kind;
  discover?: boolean;
  model?: string;
  stdinFilename?: string;
  sentTo?: SentTo;
  /** The files are copies of what a program sent, so it is the program that needs the fix. */
  isCaptured?: boolean;
  updateBaseline?: boolean;
  cache?: boolean;
  cacheLocation?: string;
}

const MACHINE_FORMATS = { json: formatJson, github: formatGithub, sarif: formatSarif };

export async function lintFiles(paths: string[], flags: LintFlags): Promise<number> {
  const { fix, format, model, updateBaseline, provider, sentTo, date = currentDate() } = flags;
  const settings = { choice: { provider }, date, model, sentTo, keepsListsApart: updateBaseline };
  const checking: Checking = {
    framed: format === 'text' ? new Map() : undefined,
    pairs: new Expectations(),
    hasFingerprints: format === 'sarif' || updateBaseline,
    hasChanges: format === 'json',
  };
  if (paths.length === 1 && paths[0] === '-') return lintStandardInput(flags, settings, checking);
  if (paths.includes('-')) throw new Refusal('Give either - or paths, not both.');
  if (flags.stdinFilename !== undefined) throw new Refusal('--stdin-filename needs - as the path.');

  const advice = flags.discover ? '' : ' With --discover, recordings, other JSON and source code are searched too.';
  const searched = paths.length > 0 ? paths : ['.'];
  const { files, expectations, faults } = findFiles(searched, { ...flags, advice, withCode: model === undefined });
  const baselines = baselinesOf(model === undefined ? [...files, ...expectations] : []);
  const results = faults.map(({ path, fault }) => new FileResult(path).add(unreadable(fault)));
  const progress = new ProgressLine();
  let done = 0;
  let entries = 0;
  const describe = () => `File ${grouped(done + 1)} of ${grouped(files.length)}, ${counted(entries, 'request')} read`;
  checking.onEntry = () => {
    entries += 1;
    progress.show(describe);
  };
  const cache = flags.cache ? new LintCache(flags.cacheLocation, { ...flags, date }, baselines) : undefined;
  const lintAfresh = (found: FoundFile): FileResult | Promise<FileResult> => {
    // A spread of two such objects takes several times as long, which shows with thousands of files.
    const file = documentOf(Object.assign({}, found, settings), true);
    const save = (pieces: Iterable<string>) => writeText(file.path, pieces).then(() => file);
    // A result that is stored needs its own frames, since the files before it may change.
    const own = cache && checking.framed ? { ...checking, framed: new Map<string, number>() } : checking;
    return fix ? fixFile(file, own, save) : checkFile(file, own);
  };
  const lintOne = async (found: FoundFile): Promise<void> => {
    const { result: known, keep } = cache?.find(found) ?? {};
    const result = known ?? (await lintAfresh(found));
    keep?.(result);
    results.push(result);
    done += 1;
  };
  let interrupted: number | undefined;
  if (fix) interrupted = await eachUntilSignal(files, lintOne);
  else for (const found of files) await lintOne(found);
  progress.clear();
  await cache?.save(files);

  const checked = new Set(files.map(({ path }) => path));
  for (const found of expectations)
    if (!checked.has(found.path)) results.push(checkFile(documentOf(found), { ...checking, onEntry: undefined }));

  if (!interrupted) refuseUnchecked(results, files, paths, flags);
  const isUpdating = updateBaseline && !interrupted;
  if (isUpdating)
    process[format === 'text' ? 'stdout' : 'stderr'].write(await updateBaselines(results, baselines, searched));
  const stale = isUpdating || interrupted ? 0 : countStale(results, baselines, searched);
  const code = await report(results, flags, process.stdout, stale);
  if (interrupted) process.stderr.write(`llmreq: Stopped after ${done} of ${counted(files.length, 'file')}.\n`);
  return interrupted ?? code;
}

/** With --fix, standard output gets the text, fixed or not, and standard error the report. */
async function lintStandardInput(
  flags: LintFlags,
  settings: Partial<DocumentSettings>,
  checking: Checking,
): Promise<number> {
  const { stdinFilename, kind, fix } = flags;
  if (flags.updateBaseline) throw new Refusal('--update-baseline needs files, not standard input.');
  const text = await readStandardInput();
  const path = resolve(stdinFilename ?? `stdin${extensionFor(text)}`);
  const config = new Configs().for(path);
  const name = stdinFilename === undefined ? STDIN_NAME : shownPath(path);
  const code = kind ? undefined : fileInFolder(path, config, flags);
  let file = documentOf({ ...settings, ...(code?.isCode && code), path, config, kind, name, text }, true);
  // A name that was only made up is not one that llmreq.json can mean.
  file.isIgnored &&= stdinFilename !== undefined;
  if (!file.isIgnored && file.role === 'source' && !isSource(file, text)) {
    throw new Refusal(
      'Standard input does not look like a request, a Batch file or a recording. If it is one, give --kind or --stdin-filename.',
    );
  }

  if (flags.model === undefined) baselinesOf([file]);
  const save = (pieces: Iterable<string>) => (file = { ...file, text: [...pieces].join('') });
  const result = fix ? await fixFile(file, checking, save) : checkFile(file, checking);
  if (fix) printExact(file.text);
  refuseAllSkipped([result]);
  return report([result], flags, fix ? process.stderr : process.stdout);
}

/** A commit hook names files that hold no request, or none that is checked. A search that finds none is a mistake. */
function refuseUnchecked(results: FileResult[], files: FoundFile[], paths: string[], { discover }: LintFlags): void {
  const named = new Set(paths.map((given) => resolve(given)));
  const isSearch = files.some(({ path }) => !named.has(path));
  if (isSearch || files.some(({ config }) => !(discover ?? config.data.discover))) refuseAllSkipped(results);
  if (isSearch && !results.some(wasChecked)) {
    throw new Refusal(`No request was found in ${counted(files.length, 'file')}, in any format that llmreq reads.`);
  }
}

function refuseAllSkipped(results: FileResult[]): void {
  const skipped = skippedIn(results);
  if (skipped && !results.some(hasContent)) {
    throw new Refusal(`Nothing was checked. ${skipped.trimEnd()}`);
  }
}

async function report(results: FileResult[], flags: LintFlags, stream: NodeJS.WriteStream, stale = 0): Promise<number> {
  const { fix, format, model, maxWarnings = Infinity, date = currentDate() } = flags;
  const shown = results.flatMap((result) => result.shown);
  if (format === 'text') (flags.isCaptured ? printByCause : printGrouped)(shown, stream);
  else await printPieces(MACHINE_FORMATS[format](shown), stream);

  const forPeople = format === 'text' ? stream : process.stderr;
  if (fix) printFixes(results, forPeople);
  if (format === 'text') stream.write(summaryOf(results, !!fix || !!flags.isCaptured || model !== undefined, stale));
  if (model !== undefined) forPeople.write(refusalsOf(results, model));
  const notice = staleDataNotice(date);
  if (notice) forPeople.write(`${notice}\n`);

  const tooMany = countOf(results, 'warning') > maxWarnings;
  if (tooMany) process.stderr.write(`llmreq: --max-warnings allows ${counted(maxWarnings, 'warning')}.\n`);
  return tooMany || countOf(results, 'error') > 0 || results.some(({ writeError }) => writeError) ? 1 : 0;
}
