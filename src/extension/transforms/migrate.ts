import * as vscode from 'vscode';
import { Refusal, type Goal } from '../../index';
import { isLineFile } from '../../workspace/sources';
import { migrateLinesIn } from '../../transform/migrate/lines';
import { planMigration, type Outcome, type Source } from '../../transform/migrate/plan';
import { Report } from '../../transform/migrate/report';
import { nameOf } from '../documents';
import { walkPaced } from '../pacing';
import { plain } from '../plain';
import type { RequestFiles } from '../request-files';
import { askGoal } from './ask-goal';
import type { Migrations } from './migrations';
import { confirmInPreview } from './preview';
import { currentText, exists } from './rewrite-files';

type UriOf = (path: string) => vscode.Uri;

/** Migrates the Explorer's selection, or else the file in view, once the user has seen what will change. */
export async function migrate(
  files: RequestFiles,
  migrations: Migrations,
  target?: unknown,
  selection?: unknown,
  knownGoal?: Goal,
): Promise<void> {
  const given = [selection, target].flat().filter((uri) => uri instanceof vscode.Uri);
  const roots = given.length > 0 ? given : [(await files.open()).uri];
  const sources = await sourcesIn(roots, files);
  // A quick fix in a Batch file converts all its lines, since a batch has one URL.
  const batch = knownGoal && isLineFile(roots[0]!.path) ? roots[0] : undefined;
  if (!sources[0] && !batch) throw new Refusal('There is no request file in the selection.');
  const uriOf: UriOf = (path) => roots[0]!.with({ path: vscode.Uri.file(path).path });
  const shown = (path: string): string => vscode.workspace.asRelativePath(uriOf(path));

  const subject = sources.length === 1 ? nameOf(uriOf(sources[0]!.path)) : `${sources.length} files`;
  const goal = knownGoal ?? (await askGoal(sources, plain(subject)));
  if (!goal) return;
  const outcomes = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Migrating' },
    async () => (batch ? [await planBatch(batch, goal, files)] : plan(sources, goal, uriOf)),
  );

  const summary = new Report(shown);
  for (const outcome of outcomes) summary.add(outcome);
  const report = `${summary.summary('Would migrate')}\n\n${summary.details()}${summary.otherFiles()}`;
  const changes = outcomes.filter((outcome) => outcome.status === 'changed');
  if (changes.length === 0) return explainNoChange(outcomes, report);

  const comparisons = changes.map(({ source, path, before, text }) => ({
    before: { name: shown(source), text: before },
    after: { name: shown(path), text },
  }));
  if (!(await confirmInPreview(report, comparisons))) return;
  await migrations.apply(
    changes.map(({ source, path, before, text }) => ({ from: uriOf(source), to: uriOf(path), before, after: text })),
  );
}

async function sourcesIn(roots: vscode.Uri[], files: RequestFiles): Promise<Source[]> {
  files.forgetConfigs();
  const sources = new Map<string, Source>();
  for (const root of roots) {
    if (root.scheme === 'untitled') throw new Refusal('Save the file first: migrating may rename it.');
    const isFolder = (await vscode.workspace.fs.stat(root)).type & vscode.FileType.Directory;
    for await (const { path, fault } of isFolder ? walkPaced(root) : [{ path: root.fsPath, fault: undefined }]) {
      if (fault) throw new Refusal(`${path}: ${fault}`);
      const uri = isFolder ? vscode.Uri.file(path) : root;
      const { config, badConfig } = files.configOf(uri);
      if (badConfig) throw badConfig;
      const kind = files.kindOf(uri);
      if (kind && !(isFolder && config.ignores(path)))
        sources.set(path, { path, kind, config, choice: files.choices.get(uri) });
    }
  }
  return [...sources.values()];
}

async function plan(sources: Source[], goal: Goal, uriOf: UriOf): Promise<Outcome[]> {
  const files = { read: (path: string) => currentText(uriOf(path)), exists: (path: string) => exists(uriOf(path)) };
  const outcomes: Outcome[] = [];
  for await (const outcome of planMigration(sources, goal, files)) outcomes.push(outcome);
  return outcomes;
}

async function planBatch(uri: vscode.Uri, goal: Goal, files: RequestFiles): Promise<Outcome> {
  const [source, before] = [uri.fsPath, await currentText(uri)];
  const file = { path: source, config: files.configOf(uri).config, choice: files.choices.get(uri) };
  const migration = migrateLinesIn(before, file, goal);
  return migration ? { status: 'changed', source, before, ...migration } : { status: 'unchanged', source };
}

async function explainNoChange(outcomes: Outcome[], report: string): Promise<void> {
  const refused = outcomes.filter((outcome) => outcome.status === 'refused');
  if (!refused[0]) return void vscode.window.showInformationMessage('There is nothing to change.');
  if (outcomes.length === 1) throw new Refusal(refused[0].reason);
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: report }));
}
