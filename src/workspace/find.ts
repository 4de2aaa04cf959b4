import { existsSync, statSync } from 'node:fs';
import { basename, relative, resolve, sep } from 'node:path';
import { asObject, ParsedText, tryParse } from '../json';
import { isBatchName, isExpectationName, SUFFIXES, type Kind } from '../kinds';
import { Refusal, refusingAs, unlessRefused } from '../text';
import { hasSharedSuffix } from './claim';
import { isCode, mayBeCode, readCode } from './code-files';
import { CONFIG_NAME, picomatch, type Config } from './config';
import { Configs } from './configs';
import type { EndpointChoice } from './endpoint';
import { mayBeExpectation } from './expectation-names';
import { readLines, readText } from './read';
import { entriesOf, isLineFile } from './sources/entries';
import { refusalAt, type FoundFile, type SourceFile } from './sources/entry';
import { walk, type Walked, type Wanted } from './walk';

export const BATCH_STATE_NAME = 'batch.json';

export const MAY_HOLD_REQUESTS = /\.(jsonc?|jsonl|har|ya?ml)$/i;

/** Lock files are the largest JSON and YAML in most projects. */
const NEVER_DISCOVERED = new Set([CONFIG_NAME, 'package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml']);

export interface FindOptions extends EndpointChoice {
  /** Of JSON files with no suffix. */
  kind?: Kind;
  /** Also takes each file in a folder that may hold requests, as `"discover": true` in llmreq.json does. */
  discover?: boolean;
  /** With discovery, also takes source code and configuration of any other format. */
  withCode?: boolean;
  /** Follows the message that a path holds no request file. */
  advice?: string;
}

export interface FoundFiles {
  files: FoundFile[];
  /** Files that are named like expectation files. `Expectations.read` says whether they are. */
  expectations: SourceFile[];
  /** Folders that could not be listed. */
  faults: Required<Walked>[];
}

/** The files that paths, folders and globs stand for, each once. `entriesOf` reads them. */
export function findFiles(paths: string[], options: FindOptions = {}): FoundFiles {
  const configs = new Configs();
  const files = new Map<string, FoundFile>();
  const expectations = new Map<string, SourceFile>();
  const noteExpectation = (path: string, config: Config): boolean => {
    if (mayBeExpectation(path) && !config.ignores(path)) expectations.set(path, { path, config });
    return isExpectationName(path);
  };
  const faults: FoundFiles['faults'] = [];
  const names = namesToRead((path) => options.withCode && (options.discover ?? configs.for(path).data.discover));
  const filesIn = (folder: string) => walk(folder, process.cwd(), names, configs.disk);

  for (const given of paths) {
    const named = resolve(given);
    const stats = statSync(named, { throwIfNoEntry: false });
    if (stats && !stats.isDirectory()) {
      // Commit hooks name every changed file, so one that is to be left alone is no mistake.
      const config = configs.for(named);
      if (config.ignores(named) || basename(named) === CONFIG_NAME || noteExpectation(named, config)) continue;
      const file = {
        path: named,
        config,
        kind: options.kind ?? config.kindOf(named, options),
        isPipe: !stats.isFile(),
      };
      const isDiscovered = !isClaimed(file) && (options.discover ?? config.data.discover);
      if (!isClaimed(file) && !isDiscovered && hasSharedSuffix(named)) continue;
      // Telling what it holds would use up a pipe, and the empty rest would pass.
      if (file.isPipe && !isDiscovered && !isClaimed(file))
        throw new Refusal(`${given} is not a regular file. Save it to a file, or give --kind if it is one request.`);
      const isOther = options.withCode && isDiscovered && isOtherText(file);
      files.set(
        named,
        isDiscovered ? { ...file, isDiscovered, ...(isOther && { isCode: true }) } : checked(file, given),
      );
      continue;
    }

    let matches = 0;
    for (const { path, fault } of stats ? filesIn(named) : expand(given, filesIn)) {
      if (fault !== undefined) {
        faults.push({ path, fault });
        continue;
      }
      const config = configs.for(path);
      if (noteExpectation(path, config)) matches += Number(!stats);
      const file = fileInFolder(path, config, options);
      if (!file) continue;
      if (!files.has(path)) files.set(path, file);
      matches += 1;
    }
    if (matches === 0 && faults.length === 0) {
      throw new Refusal(
        `No request file was found in ${given === '.' ? 'this folder' : given}.${options.advice ?? ''}`,
      );
    }
  }
  const choice = { endpoint: options.endpoint, baseUrl: options.baseUrl, provider: options.provider };
  for (const file of files.values()) file.choice = choice;
  return { files: [...files.values()], expectations: [...expectations.values()], faults };
}

/** A file that was met in a folder, if it is to be read. */
export function fileInFolder(path: string, config: Config, { kind, discover }: FindOptions): FoundFile | undefined {
  const isDiscovered = discover ?? config.data.discover;
  if (!MAY_HOLD_REQUESTS.test(path)) {
    const isSearched = isDiscovered && isCode(path, config) && !config.ignores(path);
    return isSearched ? { path, config, isDiscovered, isCode: true } : undefined;
  }
  if (isExpectationName(path) || isBatchState(path) || config.ignores(path)) return undefined;
  const file = { path, config, kind: config.kindOf(path, { kind, discover }) };
  if (isClaimed(file)) return file;
  return isDiscovered && !NEVER_DISCOVERED.has(basename(path)) ? { path, config, isDiscovered } : undefined;
}

/** The files that a walk stops at. `discovers` says whether the code at a path is searched for model ids. */
export const namesToRead = (discovers: (path: string) => boolean | undefined): Wanted => ({
  test: (path) => MAY_HOLD_REQUESTS.test(path) || (mayBeCode(path) && !!discovers(path)),
});

/** A file that is named outright may hold JSON under any name. */
const isOtherText = (file: FoundFile): boolean =>
  !MAY_HOLD_REQUESTS.test(file.path) && !/^\s*[[{]/.test(readCode(file) ?? '{');

/** What `llmreq batch` keeps in its folder. A user's request may have the same name. */
function isBatchState(path: string): boolean {
  if (basename(path) !== BATCH_STATE_NAME) return false;
  const { format, digests } = asObject(tryParse(unlessRefused(() => readText(path)) ?? '')) ?? {};
  return typeof format === 'number' && Array.isArray(digests);
}

const isClaimed = ({ path, kind }: SourceFile): boolean => kind !== undefined || isBatchName(path);

/** Whether its name or its content makes a file one that holds requests. */
export function isSource(file: FoundFile, text?: string): boolean {
  if (isClaimed(file)) return true;
  const [first] = entriesOf(file, text);
  return first !== undefined;
}

/** A file that is named outright has to be a source. */
function checked(file: SourceFile, given: string): SourceFile {
  if (refusingAs(given, () => isSource(file))) return file;
  refusingAs(given, () => checkSyntax(file.path));
  if (isSource({ ...file, isDiscovered: true })) {
    throw new Refusal(`${given} holds requests in a format that llmreq does not read.`);
  }
  throw new Refusal(
    `${given} does not look like a request, a Batch file or a recording in a format that llmreq reads. If it is a request, end its name in ${SUFFIXES}, or give --kind.`,
  );
}

/** Broken JSON says nothing of what it is, so its first error is the cause to name. */
function checkSyntax(path: string): void {
  if (!/\.(json[cl]?|har)$/i.test(path)) return;
  const [text = ''] = isLineFile(path) ? readLines(path) : [readText(path)];
  const { value, problems } = new ParsedText(text);
  if (value === undefined) throw refusalAt({ text, line: 1 }, problems[0]!);
}

function* expand(pattern: string, filesIn: (folder: string) => Iterable<Walked>): Iterable<Walked> {
  const { base, glob, isGlob } = picomatch().scan(pattern.replaceAll(sep, '/'));
  if (!isGlob) throw new Refusal(`${pattern}: no such file or folder.`);
  const folder = resolve(base);
  if (!existsSync(folder)) return;
  const matches = picomatch()([glob, `${glob}/**/*`], { dot: true });
  for (const walked of filesIn(folder)) {
    // A folder that cannot be listed may hide matches, if the glob looks into folders.
    const mayHide = walked.fault !== undefined && (walked.path === folder || /\*\*|\//.test(glob));
    if (mayHide || matches(relative(folder, walked.path).replaceAll(sep, '/'))) yield walked;
  }
}
