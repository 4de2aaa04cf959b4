import * as vscode from 'vscode';
import { walk } from '../../lint/walk';
import { decodeText } from '../../request/read';
import { Refusal } from '../../request/refusal';
import { planMigration, type Changed, type Outcome, type Source } from '../../transform/migrate/plan';
import { reportOf, Tally } from '../../transform/migrate/report';
import type { Goal } from '../../transform/migrate/migrate';
import { editTo, nameOf } from '../documents';
import { plain } from '../plain';
import type { RequestFiles } from '../request-files';
import type { Services } from '../services';
import { askGoal } from './ask-goal';
import { confirmInPreview } from './preview';

type UriOf = (path: string) => vscode.Uri;

/** Migrates the Explorer's selection, or else the file in view, once the user has seen what will change. */
export async function migrate(services: Services, target?: unknown, selection?: unknown): Promise<void> {
  const given = [selection, target].flat().filter((uri) => uri instanceof vscode.Uri);
  const roots = given.length > 0 ? given : [(await services.files.open()).uri];
  const sources = await sourcesIn(roots, services.files);
  if (!sources[0]) throw new Refusal('There is no request file in the selection.');
  const uriOf: UriOf = (path) => roots[0]!.with({ path: vscode.Uri.file(path).path });
  const shown = (path: string): string => vscode.workspace.asRelativePath(uriOf(path));

  const subject = sources.length === 1 ? nameOf(uriOf(sources[0].path)) : `${sources.length} files`;
  const goal = await askGoal(sources, plain(subject));
  if (!goal) return;
  const outcomes = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Migrating' },
    () => plan(sources, goal, uriOf),
  );

  const tally = new Tally();
  for (const outcome of outcomes) tally.add(outcome);
  const refusedFirst = outcomes.toSorted((a, b) => Number(b.status === 'refused') - Number(a.status === 'refused'));
  const report = `${tally.summary('Would migrate')}\n\n${refusedFirst.map((outcome) => reportOf(outcome, shown)).join('')}`;
  const changes = outcomes.filter((outcome) => outcome.status === 'changed');
  if (changes.length === 0) return explainNoChange(outcomes, report);

  const comparisons = changes.map(({ source, path, before, text }) => ({
    before: { name: shown(source), text: before },
    after: { name: shown(path), text },
  }));
  if (await confirmInPreview(report, comparisons)) await apply(changes, uriOf);
}

async function sourcesIn(roots: vscode.Uri[], files: RequestFiles): Promise<Source[]> {
  const sources = new Map<string, Source>();
  for (const root of roots) {
    if (root.scheme === 'untitled') throw new Refusal('Save the file first: migrating may rename it.');
    const isFolder = (await vscode.workspace.fs.stat(root)).type & vscode.FileType.Directory;
    const workspace = vscode.workspace.getWorkspaceFolder(root)?.uri.fsPath;
    for (const { path, fault } of isFolder ? walk(root.fsPath, workspace) : [{ path: root.fsPath, fault: undefined }]) {
      if (fault) throw new Refusal(`${path}: ${fault}`);
      const uri = isFolder ? vscode.Uri.file(path) : root;
      const { config, badConfig } = files.configOf(uri);
      if (badConfig) throw badConfig;
      const kind = files.kindOf(uri);
      if (kind && !(isFolder && config.ignores(path)))
        sources.set(path, { path, kind, config, choice: files.choiceFor(uri) });
    }
  }
  return [...sources.values()];
}

async function plan(sources: Source[], goal: Goal, uriOf: UriOf): Promise<Outcome[]> {
  const read = async (path: string): Promise<string> => {
    try {
      // The editor opens text in any encoding, and saving it would make its guesses permanent.
      decodeText(await vscode.workspace.fs.readFile(uriOf(path)));
      return (await vscode.workspace.openTextDocument(uriOf(path))).getText();
    } catch (error) {
      throw new Refusal((error as Error).message);
    }
  };
  const outcomes: Outcome[] = [];
  for await (const outcome of planMigration(sources, goal, { read, exists: (path) => exists(uriOf(path)) }))
    outcomes.push(outcome);
  return outcomes;
}

async function explainNoChange(outcomes: Outcome[], report: string): Promise<void> {
  const refused = outcomes.filter((outcome) => outcome.status === 'refused');
  if (!refused[0]) return void vscode.window.showInformationMessage('There is nothing to change.');
  if (outcomes.length === 1) throw new Refusal(refused[0].reason);
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: report }));
}

/** All in one edit, so that one Undo takes back the text and the names. */
async function apply(changes: Changed[], uriOf: UriOf): Promise<void> {
  const documents = await Promise.all(
    changes.map(async ({ source }) => vscode.workspace.openTextDocument(uriOf(source))),
  );
  // A rename that failed would leave the edits before it made.
  for (const { source, path } of changes) {
    if (path !== source && (await exists(uriOf(path)))) throw stale(uriOf(path));
  }
  const edit = new vscode.WorkspaceEdit();
  const toSave: vscode.Uri[] = [];
  for (const [index, { source, path, before, text }] of changes.entries()) {
    const document = documents[index]!;
    if (document.getText() !== before) throw stale(document.uri);
    edit.set(document.uri, editTo(document, text).get(document.uri));
    if (path !== source) edit.renameFile(document.uri, uriOf(path));
    // Unsaved, a renamed file would have its old text under its new name.
    if (path !== source || !document.isDirty) toSave.push(uriOf(path));
  }
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new Refusal('The editor could not make every change. Undo takes back those that it made.');
  }
  const unsaved: string[] = [];
  for (const uri of toSave) {
    const document = await vscode.workspace.openTextDocument(uri);
    if (document.isDirty && !(await document.save())) unsaved.push(nameOf(uri));
  }
  if (unsaved.length > 0) throw new Refusal(`Migrated, but not saved: ${unsaved.join(', ')}.`);
}

const exists = async (uri: vscode.Uri): Promise<boolean> => vscode.workspace.fs.stat(uri).then(Boolean, () => false);

const stale = (uri: vscode.Uri): Refusal =>
  new Refusal(`${nameOf(uri)} has changed since the preview, so nothing was migrated.`);
