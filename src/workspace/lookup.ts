// Finds what applies to a folder from above: its llmreq.json, baseline and .env files, and its repository.

import { existsSync, lstatSync, statSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { Disk, type Folder } from './disk';
import type { Drafts } from './drafts';

const STICKY = 0o1000;
const WORLD_WRITABLE = 0o002;

export interface FileAbove {
  path: string;
  /** Why the file can be neither used nor passed over: either could send a prompt to the wrong place. */
  fault?: string;
}

/**
 * The files of one name at or above a folder, nearest first, up to the root of its repository or else of the disk.
 * Neither the current folder nor the workspace has a say, and links are resolved, so every way to a folder agrees.
 */
export function filesAbove(path: string, name: string, drafts: Drafts, disk = new Disk()): FileAbove[] {
  const folder = disk.folder(path);
  const { real } = folder;
  const found = search(real, name, drafts);
  if (real === folder) return found;
  const fault = `This file does not apply to ${path}, which is a link to ${real.path}. Copy it there, or use that path.`;
  const besideLink = search(folder, name, drafts).filter((beside) => !found.some((file) => file.path === beside.path));
  return [...found, ...besideLink.map((beside) => ({ path: beside.path, fault }))];
}

function search(folder: Folder, name: string, drafts: Drafts): FileAbove[] {
  const { folders, inRepository } = wayUp(folder);
  return folders
    .filter((above) => above.has(name) || drafts.namesIn(above.path).includes(name))
    .flatMap((above): FileAbove | [] => {
      const path = above.real.prefix + name;
      if (!above.has(name) || !hasOtherOwner(path, folder)) return { path };
      // Anyone can leave a file in a folder such as /tmp. It must neither capture a request nor block it.
      if (above.hasMode(STICKY | WORLD_WRITABLE)) return [];
      if (inRepository || (above === folder && !above.hasMode(WORLD_WRITABLE))) return { path };
      return { path, fault: `This file belongs to another user. If you trust it, copy it to ${folder.path}.` };
    });
}

function wayUp(folder: Folder): { folders: Folder[]; inRepository: boolean } {
  const folders: Folder[] = [];
  for (let above: Folder | undefined = folder; above; above = above.parent) {
    folders.push(above);
    if (above.has('.git') && !(above.hasMode(WORLD_WRITABLE) && hasOtherOwner(`${above.prefix}.git`, folder)))
      return { folders, inRepository: true };
  }
  return { folders, inRepository: false };
}

/** A folder and those above it, up to the root of its repository or else of the disk. */
export function foldersAbove(folder: string, disk = new Disk()): { folders: string[]; inRepository: boolean } {
  const { folders, inRepository } = wayUp(disk.folder(folder));
  return { folders: folders.map(({ path }) => path), inRepository };
}

/** A folder and those above it, up to the root of its repository or workspace. */
export function foldersUpToRoot(folder: string, workspace: string | undefined, disk?: Disk): string[] {
  const { folders, inRepository } = foldersAbove(folder, disk);
  if (inRepository) return folders;
  return folders.filter((above) => above === folder || (workspace !== undefined && isWithin(workspace, above)));
}

function isWithin(outer: string, path: string): boolean {
  const way = relative(outer, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Root and the owner of a request's folder do not count, since they can rewrite the request itself. */
function hasOtherOwner(path: string, { path: requestFolder }: Folder): boolean {
  const { uid } = lstatSync(path);
  return uid !== 0 && uid !== process.getuid?.() && !(existsSync(requestFolder) && uid === statSync(requestFolder).uid);
}
