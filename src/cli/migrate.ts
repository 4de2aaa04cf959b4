import { lstatSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { Refusal, type Goal, type ProviderId } from '../index';
import { kindOf, type Kind } from '../kinds/kind';
import { printable } from '../text/printable';
import { planMigration, type Files, type Outcome } from '../transform/migrate/plan';
import { diffOf, reportOf, Tally } from '../transform/migrate/report';
import { foldersUpToRoot } from '../workspace/config';
import { findFiles, unknownKind } from '../workspace/find';
import { readText } from '../workspace/read';
import { renameWithText, writeText } from '../workspace/write';
import { shownPath } from './files';
import { eachUntilSignal } from './signals';
import { printExact } from './streams';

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
  const { files, faults } = findFiles(paths, { kind });
  // A second run with --kind also meets the files that the first one renamed.
  const sources = files.map((file) => ({
    ...file,
    kind: kindOf(file.path) ?? file.kind ?? unknownKind(shownPath(file.path)),
    choice: { provider },
  }));

  const tally = new Tally();
  const report = (outcome: Outcome): void => {
    tally.add(outcome);
    process.stderr.write(printable(reportOf(outcome, shownPath)));
  };
  for (const { path, fault } of faults) report({ status: 'refused', source: path, reason: fault });
  const plan = planMigration(sources, goal, DISK);
  let interrupted: number | undefined;
  if (write) interrupted = await eachUntilSignal(plan, async (outcome) => report(await save(outcome)));
  else await printDiffs(plan, report);

  const advice = !write && tally.changed > 0 ? ' Add --write to do it.' : '';
  process.stderr.write(`${tally.summary(write ? 'Migrated' : 'Would migrate')}${advice}\n`);
  if (interrupted) process.stderr.write('Stopped. Run the command again to migrate any files that are left.\n');
  return interrupted ?? (tally.refused + tally.withErrors > 0 ? 1 : 0);
}

async function printDiffs(plan: AsyncIterable<Outcome>, report: (outcome: Outcome) => void): Promise<void> {
  // In a subfolder, git apply silently skips a file whose path does not start at the repository's root.
  const root = foldersUpToRoot(process.cwd(), undefined).at(-1)!;
  const fromRoot = (path: string): string => relative(root, path).replaceAll(sep, '/');
  for await (const outcome of plan) {
    report(outcome);
    if (outcome.status !== 'changed') continue;
    const { diff, isMasked } = diffOf(outcome, fromRoot);
    if (isMasked)
      process.stderr.write('  A secret is masked in the diff, so "git apply" will refuse it. Use --write.\n');
    printExact(diff);
  }
}

async function save(outcome: Outcome): Promise<Outcome> {
  if (outcome.status !== 'changed') return outcome;
  const { source, path, text } = outcome;
  try {
    await (path === source ? writeText(path, text) : renameWithText(source, path, text));
    return outcome;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { status: 'refused', source, reason: error.message };
  }
}
