import ignore from 'ignore';
import { existsSync, readFileSync, statSync, type Dirent } from 'node:fs';
import { join, sep } from 'node:path';
import { Disk, type Folder } from './disk';
import { foldersUpToRoot } from './lookup';
import { systemReason } from './read';

export const CACHE_FOLDER = '.llmreq-cache';
export const NEVER_ENTERED = new Set(['.git', 'node_modules', CACHE_FOLDER]);
const GITIGNORE = '.gitignore';

/** A file, or a folder that could not be listed. */
export interface Walked {
  path: string;
  fault?: string;
}

/** Picks files by their paths. */
export type Wanted = Pick<RegExp, 'test'>;

export interface Gitignore {
  prefix: string;
  patterns: ignore.Ignore;
}

/** The files with such names below a folder that .gitignore leaves, in order. Links to folders are not followed. */
export function* walk(folder: string, workspace: string | undefined, names: Wanted, disk?: Disk): Iterable<Walked> {
  for (const step of walkInSteps(folder, workspace, names, disk)) if (step) yield step;
}

/** As `walk`, with an empty step for each folder, so that a caller can pause in a large tree with few such files. */
export function* walkInSteps(
  folder: string,
  workspace: string | undefined,
  names: Wanted,
  disk = new Disk(),
): Iterable<Walked | undefined> {
  const above = foldersUpToRoot(folder, workspace, disk)
    .slice(1)
    .reverse()
    .flatMap((parent) => gitignoreIn(parent));
  // A folder that is asked for by name is wanted, even if it is ignored as a whole.
  const pending: (Unlisted | Walked)[] = [
    { folder: disk.folder(folder), inherited: isIgnored(folder + sep, above) ? [] : above },
  ];
  for (let next; (next = pending.pop());) {
    yield 'folder' in next ? undefined : next;
    if ('folder' in next) for (const entry of contentsOf(next, names).reverse()) pending.push(entry);
  }
}

interface Unlisted {
  folder: Folder;
  inherited: Gitignore[];
}

function contentsOf({ folder, inherited }: Unlisted, names: Wanted): (Unlisted | Walked)[] {
  let entries: Dirent[];
  let gitignores: Gitignore[];
  try {
    entries = folder.list();
    gitignores = folder.has(GITIGNORE) ? [...inherited, ...gitignoreIn(folder.path)] : inherited;
  } catch (error) {
    return [{ path: folder.path, fault: `The folder cannot be read: ${systemReason(error)}.` }];
  }
  const contents: (Unlisted | Walked)[] = [];
  for (const entry of entries) {
    const path = folder.prefix + entry.name;
    if (entry.isDirectory()) {
      if (!NEVER_ENTERED.has(entry.name) && !isIgnored(path + sep, gitignores))
        contents.push({ folder: folder.child(entry.name), inherited: gitignores });
    } else if (names.test(path) && !isIgnored(path, gitignores)) {
      // A link to nothing is kept, to be reported as unreadable. One to a pipe or a device could be read for ever.
      if (entry.isFile() || !existsSync(path) || statSync(path).isFile()) contents.push({ path });
    }
  }
  return contents;
}

export function gitignoreIn(folder: string, path = join(folder, GITIGNORE)): Gitignore[] {
  if (!existsSync(path)) return [];
  return [{ prefix: join(folder, sep), patterns: ignore({ ignorecase: false }).add(readFileSync(path, 'utf8')) }];
}

/** The nearest .gitignore that speaks of a path decides. */
export function isIgnored(path: string, gitignores: Gitignore[]): boolean {
  for (let index = gitignores.length - 1; index >= 0; index -= 1) {
    const { prefix, patterns } = gitignores[index]!;
    const { ignored, unignored } = patterns.test(path.slice(prefix.length).replaceAll(sep, '/'));
    if (ignored || unignored) return ignored;
  }
  return false;
}
