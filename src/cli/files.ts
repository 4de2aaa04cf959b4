import { existsSync, statSync } from 'node:fs';
import { basename, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { Refusal, type Kind } from '../index';
import { MAX_FILE_BYTES } from '../json/limits';
import { ParsedText } from '../json/parse';
import { CONFIG_NAME, isPlainJsonName, type Config } from '../workspace/config';
import { Configs } from '../workspace/configs';
import { decodeText, readText } from '../workspace/read';
import type { RequestFile } from '../workspace/request-file';
import { walk, type Walked } from '../workspace/walk';

export interface FoundFile {
  path: string;
  kind: Kind;
  config: Config;
}

export interface Found {
  files: FoundFile[];
  /** Folders that could not be listed. */
  faults: Required<Walked>[];
}

/** The request files that paths, folders and globs stand for, each once. `kind` is that of files with no suffix. */
export function findFiles(paths: string[], kind: Kind | undefined): Found {
  const configs = new Configs();
  const files = new Map<string, FoundFile>();
  const faults: Found['faults'] = [];

  for (const given of paths) {
    const named = resolve(given);
    const stats = statSync(named, { throwIfNoEntry: false });
    if (stats && !stats.isDirectory()) {
      // Commit hooks name every changed file, so one that is to be left alone is no mistake.
      const config = configs.for(named);
      if (config.ignores(named) || basename(named) === CONFIG_NAME) continue;
      files.set(named, { path: named, config, kind: kind ?? config.kindOf(named) ?? unknownKind(given) });
      continue;
    }

    let matches = 0;
    for (const { path, fault } of stats ? walk(named, process.cwd()) : expand(given, process.cwd())) {
      if (fault !== undefined) {
        faults.push({ path, fault });
        continue;
      }
      const config = configs.for(path);
      const ownKind = config.kindOf(path) ?? (isPlainJsonName(path) ? kind : undefined);
      if (!ownKind || config.ignores(path)) continue;
      files.set(path, { path, config, kind: ownKind });
      matches += 1;
    }
    if (matches === 0 && faults.length === 0) throw new Refusal(`No request file was found in ${given}.`);
  }
  return { files: [...files.values()], faults };
}

function* expand(pattern: string, workspace: string | undefined): Iterable<Walked> {
  const { base, glob, isGlob } = picomatch.scan(pattern.replaceAll(sep, '/'));
  if (!isGlob) throw new Refusal(`${pattern}: no such file or folder.`);
  const folder = resolve(base);
  if (!existsSync(folder)) return;
  const matches = picomatch([glob, `${glob}/**/*`], { dot: true });
  for (const walked of walk(folder, workspace)) {
    if (matches(relative(folder, walked.path).replaceAll(sep, '/'))) yield walked;
  }
}

/** One request, from a file or, for `-`, from standard input, where comments are allowed. */
export async function openRequest(given: string, kind: Kind | undefined): Promise<RequestFile> {
  const path = resolve(given === '-' ? 'stdin.jsonc' : given);
  if (given === '-' && !kind) throw new Refusal('Standard input needs --kind.');
  const config = new Configs().for(path);
  try {
    const parsed = new ParsedText(given === '-' ? await readStandardInput() : readText(path));
    return { path, config, parsed, kind: kind ?? config.kindOf(path) ?? unknownKind(given) };
  } catch (error) {
    throw error instanceof Refusal && !error.message.startsWith(given)
      ? new Refusal(`${given}: ${error.message}`)
      : error;
  }
}

export async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((size += chunk.length) > MAX_FILE_BYTES) break;
  }
  return decodeText(Buffer.concat(chunks));
}

/** A path as it is printed: from the current folder, with forward slashes. */
export function shownPath(path: string): string {
  return relative('', path).replaceAll(sep, '/') || '.';
}

function unknownKind(given: string): never {
  throw new Refusal(
    `${given} does not end in .chat.json, .completion.json or .responses.json. Rename it, or give --kind.`,
  );
}
