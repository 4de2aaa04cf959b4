import { createHash } from 'node:crypto';
import { mkdir, open, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { RunResult } from '../../run/types';
import { mergeUpdates, modelOf, type Trace } from './trace';

const FORMAT_VERSION = 1;
/** Raw events are many times the size of their answer. Kept whole, one long run would push out hundreds of others. */
export const MAX_RAW_CHARACTERS = 1_000_000;
const PREVIEW_CHARACTERS = 120;
/** In each folder, the URI of the file whose runs it holds. */
const LABEL = 'file.txt';

/** The runs that one command started, all ended. */
export interface Entry {
  id: string;
  startedAt: number;
  traces: Trace[];
}

/** What a list needs of an entry. */
export interface Summary {
  id: string;
  startedAt: number;
  runs: { model: string; place: string; outcome: RunResult['outcome']; preview: string }[];
}

/**
 * Past runs, in a folder for each request file. An entry is a file of its own, written once and atomically, and there
 * is no index: neither damage nor a second window can cost another entry.
 */
export class History {
  constructor(private readonly root: string) {}

  /** Returns false, and keeps nothing, for an entry that alone is over the cap. */
  async add(file: string, entry: Entry, maxBytes: number): Promise<boolean> {
    const text = line(summarize(entry)) + line(entry.traces.map(compact));
    if (Buffer.byteLength(text) > maxBytes) return false;
    await this.makeFolder(file);
    await writeFileAtomic(this.pathOf(file, entry), text, { mode: 0o600 });
    await this.trim(maxBytes);
    return true;
  }

  /** Newest first. It reads only each entry's first line. */
  async list(file: string): Promise<Summary[]> {
    const folder = this.folderOf(file);
    const summaries: Summary[] = [];
    for (const name of await entriesIn(folder)) {
      const summary = parseLine<Summary>(await firstLine(join(folder, name)).catch(() => ''));
      if (summary) summaries.push(summary);
    }
    return summaries.sort((a, b) => b.startedAt - a.startedAt);
  }

  /** Undefined for an entry that is damaged or has been deleted since it was listed. */
  async read(file: string, { id, startedAt }: Summary): Promise<Entry | undefined> {
    const text = await readFile(this.pathOf(file, { id, startedAt }), 'utf8').catch(() => '');
    const traces = parseLine<Trace[]>(text.split('\n')[1] ?? '');
    return traces && { id, startedAt, traces };
  }

  /** Deletes one file's history, or all of it. */
  async clear(file?: string): Promise<void> {
    await rm(file === undefined ? this.root : this.folderOf(file), { recursive: true, force: true, maxRetries: 3 });
  }

  /** Takes each file's runs to where the file is now, among any that are there. */
  async move(moved: (file: string) => string): Promise<void> {
    for (const name of await namesIn(this.root)) {
      const folder = join(this.root, name);
      const file = await readFile(join(folder, LABEL), 'utf8').catch(() => '');
      if (moved(file) === file) continue;
      const target = await this.makeFolder(moved(file));
      for (const entry of await entriesIn(folder)) await rename(join(folder, entry), join(target, entry));
      await this.clear(file);
    }
  }

  private async makeFolder(file: string): Promise<string> {
    const folder = this.folderOf(file);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFileAtomic(join(folder, LABEL), file, { mode: 0o600 });
    return folder;
  }

  private async trim(maxBytes: number): Promise<void> {
    const paths = (await namesIn(this.root, true)).filter((path) => /\.jsonl(\.\d+)?$/.test(path));
    const found = await Promise.all(
      paths.map(async (relative) => {
        const path = join(this.root, relative);
        return { path, stats: await stat(path).catch(() => undefined) };
      }),
    );
    const files = found.flatMap(({ path, stats }) => (stats?.isFile() ? [{ path, stats }] : []));
    let total = 0;
    for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
      // A file that could never fit goes alone, without taking the older ones along.
      if (stats.size <= maxBytes) total += stats.size;
      if (stats.size > maxBytes || total > maxBytes) await rm(path, { force: true });
    }
  }

  private folderOf(file: string): string {
    return join(this.root, digest(file));
  }

  private pathOf(file: string, { id, startedAt }: Pick<Entry, 'id' | 'startedAt'>): string {
    return join(this.folderOf(file), `${startedAt}-${id}.jsonl`);
  }
}

export function summarize({ id, startedAt, traces }: Entry): Summary {
  const runs = traces.map((trace) => {
    const { outcome, failure } = trace.result!;
    const merged = mergeUpdates(trace.updates);
    const text = merged.find((update) => update.type === 'text' || update.type === 'refusal');
    const calls = merged.flatMap((update) =>
      update.type === 'tool-call' ? `${update.name}(${update.arguments})` : [],
    );
    const gist = failure?.cause ?? (text && 'text' in text ? text.text : calls.join(' '));
    const preview = gist.trimStart().slice(0, PREVIEW_CHARACTERS).replace(/\s+/g, ' ');
    return { model: modelOf(trace), place: trace.place, outcome, preview };
  });
  return { id, startedAt, runs };
}

function compact({ request, provider, place, updates, raw, result }: Trace): Trace {
  const events = raw.join('');
  const kept = { raw: [events.slice(0, MAX_RAW_CHARACTERS)], rawCut: events.length > MAX_RAW_CHARACTERS };
  return { request, provider, place, updates: mergeUpdates(updates), ...kept, result };
}

const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32);

// Each line carries a checksum, so that what parses is also known to have the shape it was written with.
function line(data: unknown): string {
  const text = JSON.stringify(data);
  return `{"version":${FORMAT_VERSION},"checksum":"${digest(text)}","data":${text}}\n`;
}

function parseLine<Data>(text: string): Data | undefined {
  try {
    const { version, checksum, data } = JSON.parse(text) as { version: unknown; checksum: unknown; data: Data };
    return version === FORMAT_VERSION && checksum === digest(JSON.stringify(data)) ? data : undefined;
  } catch {
    return undefined;
  }
}

async function firstLine(path: string): Promise<string> {
  const handle = await open(path);
  try {
    for await (const text of handle.readLines({ autoClose: false })) return text;
    return '';
  } finally {
    await handle.close();
  }
}

const entriesIn = async (folder: string): Promise<string[]> =>
  (await namesIn(folder)).filter((name) => name.endsWith('.jsonl'));

const namesIn = (folder: string, recursive = false): Promise<string[]> =>
  readdir(folder, { recursive }).catch(() => []);
