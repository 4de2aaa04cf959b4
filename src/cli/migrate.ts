import { randomUUID } from 'node:crypto';
import { accessSync, chmodSync, constants, lstatSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { foldersUpToRoot } from '../providers/config';
import type { ProviderId } from '../providers/providers';
import { kindOf, type Kind } from '../request/kind';
import { printable } from '../request/printable';
import { readText, systemReason } from '../request/read';
import { Refusal } from '../request/refusal';
import { writeText } from '../request/write';
import type { Goal } from '../transform/migrate/migrate';
import { planMigration, type Changed, type Files, type Outcome } from '../transform/migrate/plan';
import { diffOf, reportOf, Tally } from '../transform/migrate/report';
import { findFiles, shownPath } from './files';

export interface MigrateFlags extends Goal {
  write?: boolean;
  kind?: Kind;
  provider?: ProviderId;
}

const DISK: Files = {
  read: readText,
  exists: (path) => lstatSync(path, { throwIfNoEntry: false }) !== undefined,
};

/** The diff goes to standard output, where `git apply` can take it, and the report to standard error. */
export async function migrate(paths: string[], { write, kind, provider, ...goal }: MigrateFlags): Promise<number> {
  if (goal.model === undefined && !goal.to) throw new Refusal('Say what to migrate to, with --model, --to or both.');
  if (goal.model?.trim() === '') throw new Refusal('--model needs a model id.');
  const { files, faults } = findFiles(paths, kind);
  // A second run with --kind also meets the files that the first one renamed.
  const sources = files.map((file) => ({ ...file, kind: kindOf(file.path) ?? file.kind, choice: { provider } }));

  const tally = new Tally();
  const report = (outcome: Outcome): void => {
    tally.add(outcome);
    process.stderr.write(printable(reportOf(outcome, shownPath)));
  };
  for (const { path, fault } of faults) report({ status: 'refused', source: path, reason: fault });
  // In a subfolder, git apply silently skips a file whose path does not start at the repository's root.
  const root = foldersUpToRoot(process.cwd(), undefined).at(-1)!;
  const fromRoot = (path: string): string => relative(root, path).replaceAll(sep, '/');
  for await (const planned of planMigration(sources, goal, DISK)) {
    const outcome = unlessLink(planned);
    report(outcome.status === 'changed' && write ? await save(outcome) : outcome);
    if (outcome.status !== 'changed' || write) continue;
    const diff = diffOf(outcome, fromRoot);
    process.stdout.write(process.stdout.isTTY ? printable(diff) : diff);
  }

  const advice = !write && tally.changed > 0 ? ' Add --write to do it.' : '';
  process.stderr.write(`${tally.summary(write ? 'Migrated' : 'Would migrate')}${advice}\n`);
  return tally.refused + tally.withErrors > 0 ? 1 : 0;
}

/** Renaming would turn a link into a copy. */
function unlessLink(outcome: Outcome): Outcome {
  const { status, source } = outcome;
  if (status !== 'changed' || outcome.path === source || !lstatSync(source).isSymbolicLink()) return outcome;
  return { status: 'refused', source, reason: 'It is a link. Migrate the file that it points to, then link to that.' };
}

async function save(change: Changed): Promise<Outcome> {
  try {
    if (change.path === change.source) await writeText(change.path, change.text);
    else saveRenamed(change);
    return change;
  } catch (error) {
    const reason = error instanceof Refusal ? error.message : `The file cannot be replaced: ${systemReason(error)}.`;
    return { status: 'refused', source: change.source, reason };
  }
}

/** The source goes only once the new file is whole, and the new name is taken only if it is still free. */
function saveRenamed({ source, path, text }: Changed): void {
  accessSync(source, constants.W_OK);
  const draft = join(dirname(path), `.llmreq-${randomUUID()}`);
  let made = [draft];
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    chmodSync(draft, lstatSync(source).mode);
    writeFileSync(path, '', { flag: 'wx' });
    made.push(path);
    renameSync(draft, path);
    rmSync(source);
    made = [];
  } finally {
    for (const leftover of made) rmSync(leftover, { force: true });
  }
}
