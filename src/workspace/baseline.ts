import { basename, dirname, join, relative, sep } from 'node:path';
import { asObject, isObject, ParsedText } from '../json';
import type { Severity } from '../providers';
import { getOrCreate, Refusal } from '../text';
import { realFolder, type Disk } from './disk';
import type { Drafts } from './drafts';
import { filesAbove } from './lookup';
import { readText } from './read';

export const BASELINE_NAME = 'llmreq.baseline.json';

const FORMAT = 1;
const ENTRY = /^([\w-]+) (error|warning|hint) ([\da-f]+) ([\da-f]+)$/;
/** Of one entry. Each copy takes memory. */
const MOST_COPIES = 1_000_000;

/** What tells a finding from others, wherever it lies and however it is worded. */
export interface Fingerprint {
  rule: string;
  severity: Severity;
  /** A digest of the rule and of what is at fault. */
  mistake: string;
  /** A digest of the request that has it, or else of its line. */
  context: string;
}

/** It accepts one finding. `file` is the way from the baseline, with forward slashes. */
export interface BaselineEntry extends Fingerprint {
  file: string;
}

/** The findings that have been accepted in a folder and below it. */
export class Baseline {
  readonly entries: BaselineEntry[];
  private readonly byFile = new Map<string, BaselineEntry[]>();
  private readonly prefixes = new Map<string, string>();

  /** `path` has its links resolved. Without a text it is empty. Throws a Refusal. */
  constructor(
    readonly path: string,
    text?: string,
  ) {
    this.entries = text === undefined ? [] : entriesIn(path, text);
    for (const entry of this.entries) getOrCreate(this.byFile, entry.file, () => []).push(entry);
  }

  entriesFor(file: string): BaselineEntry[] {
    return this.byFile.get(file) ?? [];
  }

  /** An absolute path as an entry has it. */
  nameOf(path: string): string {
    const folder = dirname(path);
    const way = () => relative(dirname(this.path), realFolder(folder)).replaceAll(sep, '/');
    const prefix = getOrCreate(this.prefixes, folder, way);
    return prefix === '' ? basename(path) : `${prefix}/${basename(path)}`;
  }

  pathOf(file: string): string {
    return join(dirname(this.path), file);
  }
}

/** Finds and remembers the nearest baseline of each folder. */
export class Baselines {
  private readonly byFolder = new Map<string, Baseline | null>();
  private readonly byPath = new Map<string, Baseline>();

  constructor(
    private readonly drafts: Drafts,
    private readonly disk: Disk,
  ) {}

  /** Throws a Refusal that names the baseline. */
  for(file: string): Baseline | undefined {
    return getOrCreate(this.byFolder, dirname(file), () => this.find(dirname(file))) ?? undefined;
  }

  private find(folder: string): Baseline | null {
    const [nearest] = filesAbove(folder, BASELINE_NAME, this.drafts, this.disk);
    if (!nearest) return null;
    const { path, fault } = nearest;
    const refusal = (reason: string) => new Refusal(`${path}: ${reason}`);
    if (fault) throw refusal(fault);
    return getOrCreate(
      this.byPath,
      path,
      () => new Baseline(path, this.drafts.textOf(path) ?? readText(path, refusal)),
    );
  }
}

function entriesIn(path: string, text: string): BaselineEntry[] {
  const { format, files } = asObject(new ParsedText(text).value) ?? {};
  if (typeof format === 'number' && format > FORMAT) {
    throw new Refusal(`${path} has format ${format}, and this llmreq reads format ${FORMAT}. Update llmreq.`);
  }
  const damaged = () => {
    const cause = /^<{7} /m.test(text) ? 'has a merge conflict' : 'is damaged';
    return new Refusal(`${path} ${cause}. Restore it, or delete it and run "llmreq lint --update-baseline".`);
  };
  if (format !== FORMAT || !isObject(files)) throw damaged();
  return Object.entries(files).flatMap(([file, counts]) => {
    if (!isObject(counts) || file.split('/').includes('..')) throw damaged();
    return Object.entries(counts).flatMap(([line, count]) => {
      const [, rule, severity, mistake, context] = ENTRY.exec(line) ?? [];
      if (!rule || typeof count !== 'number' || !Number.isInteger(count) || count < 1 || count > MOST_COPIES) {
        throw damaged();
      }
      const entry = { file, rule, severity: severity as Severity, mistake: mistake!, context: context! };
      return Array.from({ length: count }, () => entry);
    });
  });
}

/** In one order whatever the order of the entries, and with a line for each, so that diffs are small and merges easy. */
export function baselineText(entries: BaselineEntry[]): string {
  const files = new Map<string, Map<string, number>>();
  for (const { file, rule, severity, mistake, context } of entries) {
    const counts = getOrCreate(files, file, () => new Map<string, number>());
    const line = `${rule} ${severity} ${mistake} ${context}`;
    counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  const sorted = <Value>(pairs: Iterable<[string, Value]>) =>
    Object.fromEntries([...pairs].sort(([a], [b]) => (a < b ? -1 : 1)));
  const listed = sorted([...files].map(([file, counts]) => [file, sorted(counts)]));
  return `${JSON.stringify({ format: FORMAT, files: listed }, null, 2)}\n`;
}
