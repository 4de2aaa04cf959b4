import { basename } from 'node:path';
import type { EndpointChoice } from '../../workspace/endpoint';
import type { RequestFile } from '../../workspace/request-file';
import { ParsedText } from '../../json/parse';
import { Refusal } from '../../text/refusal';
import { checkRenamable } from '../../workspace/write';
import { GitIgnores } from './ignored';
import { migrateRequest, type Goal, type Migration } from './migrate';

export interface Source extends Omit<RequestFile, 'parsed'> {
  /** Where the user has said that this file goes. */
  choice?: EndpointChoice;
}

export type Changed = { status: 'changed'; source: string; before: string } & Migration;

/** What becomes of the file at `source`. */
export type Outcome =
  Changed | { status: 'unchanged'; source: string } | { status: 'refused'; source: string; reason: string };

export interface Files {
  /** May throw a Refusal. */
  read(path: string): string | Promise<string>;
  exists(path: string): boolean | Promise<boolean>;
}

/** Works out one file at a time and changes none. One file's refusal does not hold up the others. */
export async function* planMigration(sources: Source[], goal: Goal, files: Files): AsyncIterable<Outcome> {
  const claimed = new Set<string>();
  const ignores = new GitIgnores();
  for (const source of sources) {
    yield await outcomeOf(source).catch((error: unknown): Outcome => {
      if (!(error instanceof Refusal)) throw error;
      return { status: 'refused', source: source.path, reason: error.message };
    });
  }

  async function outcomeOf(source: Source): Promise<Outcome> {
    const before = await files.read(source.path);
    const migration = migrateRequest({ ...source, parsed: new ParsedText(before) }, goal, source.choice);
    if (!migration) return { status: 'unchanged', source: source.path };
    const { path } = migration;
    if (path !== source.path) {
      if (claimed.has(path)) throw new Refusal(`Another file is to become ${basename(path)}. Rename one of them.`);
      if (await files.exists(path)) throw new Refusal(`${basename(path)} exists already. Rename or delete it.`);
      checkRenamable(source.path);
      migration.notes.push(...ignores.checkRename(source.path, path));
      claimed.add(path);
    }
    return { status: 'changed', source: source.path, before, ...migration };
  }
}
