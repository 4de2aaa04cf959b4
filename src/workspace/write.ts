// Each write is whole or absent. One that fails throws a Refusal that does not name the file.

import { closeSync, constants, existsSync, lstatSync, openSync, rmSync, writeFileSync, type Stats } from 'node:fs';
import { access, chmod, chown, readFile, realpath, rename, rm, stat, truncate, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Refusal } from '../text';
import { systemReason } from './read';

const PRIVATE = 0o600;
const PIECE_LENGTH = 2 ** 16;

const IN_USE = new Set(['EPERM', 'EACCES', 'EBUSY']);
const RENAME_PAUSES_MS = [10, 20, 50, 100, 200, 400, 800, 1400, 2000];

/** In pieces, it never has to be in memory at once. A Refusal from among them leaves the file as it was. */
type Text = string | Iterable<string>;

/** Replaces a file, keeping its mode, its owner and any link to it. A file that is not there is created with `mode`. */
export async function writeText(path: string, text: Text, { mode = 0o666 } = {}): Promise<void> {
  try {
    if (!existsSync(path)) return await withDraft(path, text, mode, (draft) => patientRename(draft, path));
    const file = await realpath(path);
    // A rename would replace even a file that is marked read-only.
    await access(file, constants.W_OK);
    await withDraft(file, text, PRIVATE, (draft) => replace(file, draft));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`The file cannot be written: ${systemReason(error)}.`);
  }
}

/** Writes a file unless its name is taken, and says whether it did. With no old text to protect, it needs no draft. */
export function createText(path: string, text: string): boolean {
  let file: number | undefined;
  try {
    file = openSync(path, 'wx');
    writeFileSync(file, text);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    if (file !== undefined) rmSync(path, { force: true });
    throw new Refusal(`The file cannot be written: ${systemReason(error)}.`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Gives a file new text and a new name in its folder, keeping its mode and owner. The name must be free. */
export async function renameWithText(from: string, to: string, text: string): Promise<void> {
  try {
    checkRenamable(from);
    await access(from, constants.W_OK);
    await withDraft(to, text, PRIVATE, async (draft) => {
      // A rename alone would replace a file that has taken the name.
      await writeFile(to, '', { flag: 'wx' });
      await orUndo(patientRename(from, to), () => rm(to));
      await orUndo(replace(to, draft), () => patientRename(to, from));
    });
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`The file cannot be replaced: ${systemReason(error)}.`);
  }
}

/** On Windows a virus scanner holds a new file for a moment, and a rename fails meanwhile. Throws the system's error. */
export async function patientRename(from: string, to: string): Promise<void> {
  for (const pause of RENAME_PAUSES_MS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!IN_USE.has((error as NodeJS.ErrnoException).code!)) throw error;
      await setTimeout(pause);
    }
  }
  return rename(from, to);
}

/** Refuses a link, whose other name would not change along with the text. A file that is not on disk passes. */
export function checkRenamable(path: string): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) {
    throw new Refusal('It is a link. Migrate the file that it points to, then link to that.');
  }
  if (stats && stats.nlink > 1) {
    throw new Refusal('It has a hard link under another name. Remove that link, migrate the file, then link it again.');
  }
}

/** Puts the whole text on the disk beside `path`, as `.llmreq-UUID`, for as long as `use` takes. */
async function withDraft(path: string, text: Text, mode: number, use: (draft: string) => Promise<void>): Promise<void> {
  const draft = join(dirname(path), `.llmreq-${crypto.randomUUID()}`);
  try {
    await writeFile(draft, typeof text === 'string' ? text : joined(text), { flag: 'wx', mode, flush: true });
    await use(draft);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Each piece that is written costs a call to the system, so short ones are joined. */
function* joined(pieces: Iterable<string>): Iterable<string> {
  let text = '';
  for (const piece of pieces) {
    if ((text += piece).length < PIECE_LENGTH) continue;
    yield text;
    text = '';
  }
  yield text;
}

async function replace(path: string, draft: string): Promise<void> {
  const stats = await stat(path);
  if (stats.nlink === 1 && (await copyOwner(stats, draft))) {
    await chmod(draft, stats.mode);
    return patientRename(draft, path);
  }
  // Only writing in place keeps a hard link, or an owner that this user cannot give. The draft leaves room for it.
  const after = await readFile(draft);
  await rm(draft);
  const before = await readFile(path);
  await orUndo(overwrite(path, after), () => overwrite(path, before));
}

const copyOwner = ({ uid, gid }: Stats, path: string): Promise<boolean> =>
  chown(path, uid, gid).then(
    () => true,
    () => false,
  );

/** Cuts the file last, so that it keeps the space that its old text needs. */
async function overwrite(path: string, bytes: Buffer): Promise<void> {
  await writeFile(path, bytes, { flag: 'r+', flush: true });
  await truncate(path, bytes.length);
}

const orUndo = (step: Promise<void>, undo: () => Promise<void>): Promise<void> =>
  step.catch(async (error: unknown) => {
    await undo();
    throw error;
  });

/** For files that need not be written whole. Unlike the writes above, its Refusal names the path. */
export function writingTo<Result>(path: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

export const cannotWrite = (path: string, error: unknown): Refusal =>
  error instanceof Refusal ? error : new Refusal(`${path} cannot be written: ${systemReason(error)}.`);
