import * as vscode from 'vscode';
import { systemReason } from '../../request/read';
import type { Action } from '../../webview/protocol';
import { nameOf } from '../documents';
import { plain } from '../plain';
import type { RunGroup } from '../running/run';
import { continueInEditor, pickAnswer, type ProviderOf } from './continue';
import { diffRuns } from './diff';
import { History } from './history';
import { Panel } from './panel';
import { PastRuns } from './past-runs';
import { showingOf, type Showing } from './showing';
import { sourceText } from './sources';
import { Texts } from './texts';
import { modelOf } from './trace';

const SOURCE_NAMES = { request: 'request.json', reply: 'reply.json', events: 'events.txt' };

/** What becomes of runs: a panel for each file, history, and the commands that work on either. */
export class Results implements vscode.Disposable {
  private readonly panels = new Map<string, Panel>();
  /** Each file's last runs in this window, whether or not history is on. */
  private readonly latest = new Map<string, Showing>();
  private readonly texts = new Texts();
  private readonly history: History;
  /** Commands wait for this, so that they see a run that has only just ended. */
  private saved: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly providerOf: ProviderOf,
  ) {
    const storage = context.storageUri ?? context.globalStorageUri;
    this.history = new History(vscode.Uri.joinPath(storage, 'history').fsPath);
  }

  add(group: RunGroup, { show }: { show: boolean }): void {
    const showing = showingOf(group);
    const key = group.file.toString();
    this.latest.set(key, showing);
    if (show) this.reveal(showing);
    else this.panels.get(key)?.show(showing);
    void Promise.all(group.runs.map(({ finished }) => finished)).then(() => {
      this.saved = this.saved.then(() => this.save(showing));
    });
  }

  async continue(file: vscode.Uri): Promise<void> {
    const showing = this.panels.get(file.toString())?.showing ?? (await this.lastOf(file));
    const answer = await pickAnswer(showing);
    if (answer) await continueInEditor(showing, answer, this.providerOf);
  }

  async showResult(file: vscode.Uri): Promise<void> {
    this.reveal(await this.lastOf(file));
  }

  async showHistory(file: vscode.Uri): Promise<void> {
    const showing = await (await this.pastOf(file)).pickEntry();
    if (showing) this.reveal(showing);
  }

  async diffRuns(file: vscode.Uri): Promise<void> {
    await diffRuns(await this.pastOf(file), this.texts);
  }

  async clearHistory(given?: vscode.Uri): Promise<void> {
    const scopes = [
      ...(given ? [{ label: 'This file', description: nameOf(given), key: given.toString() }] : []),
      { label: 'All files', description: 'in this workspace', key: undefined },
    ];
    const scope = await vscode.window.showQuickPick(scopes, {
      title: 'Clear History',
      placeHolder: 'Delete the runs of',
    });
    if (!scope) return;
    await this.saved;
    await this.history.clear(scope.key);
    const cleared = ({ file, traces }: Showing) =>
      (scope.key ?? file.toString()) === file.toString() && traces.every(({ result }) => result);
    for (const [key, showing] of this.latest) if (cleared(showing)) this.latest.delete(key);
    for (const panel of this.panels.values()) if (cleared(panel.showing)) panel.dispose();
  }

  dispose(): void {
    for (const panel of this.panels.values()) panel.dispose();
    this.texts.dispose();
  }

  private reveal(showing: Showing): void {
    const key = showing.file.toString();
    const open = this.panels.get(key);
    if (open) {
      open.show(showing);
      if (!open.view.visible) open.view.reveal(this.columnFor(showing.file, [open]), true);
      return;
    }
    const panel = new Panel(this.context.extensionUri, this.columnFor(showing.file), showing, (action, shown) => {
      this.act(action, shown).catch((error: Error) => vscode.window.showErrorMessage(plain(error.message)));
    });
    this.panels.set(key, panel);
    panel.view.onDidDispose(() => this.panels.delete(key));
  }

  /** Where these panels are, unless that would cover the file. */
  private columnFor(file: vscode.Uri, panels = [...this.panels.values()]): vscode.ViewColumn {
    const editors = vscode.window.visibleTextEditors.filter(
      ({ document }) => document.uri.toString() === file.toString(),
    );
    const columns = panels.map(({ view }) => view.viewColumn);
    return (
      columns.find((column) => !editors.some(({ viewColumn }) => viewColumn === column)) ?? vscode.ViewColumn.Beside
    );
  }

  private async act(action: Action, showing: Showing): Promise<void> {
    switch (action.type) {
      case 'stop':
        return showing.live?.forEach((run) => run.stop());
      case 'rerun':
        return vscode.commands.executeCommand('llmreq.run', showing.file);
      case 'compare':
        return vscode.commands.executeCommand('llmreq.compare', showing.file);
      case 'history':
        return this.showHistory(showing.file);
      case 'copy':
        return vscode.env.clipboard.writeText(action.text);
      case 'continue':
        return continueInEditor(showing, action, this.providerOf);
      case 'open': {
        const trace = showing.traces[action.run]!;
        const uri = this.texts.add(
          `${modelOf(trace)} ${SOURCE_NAMES[action.source]}`,
          sourceText(trace, action.source),
        );
        await vscode.window.showTextDocument(uri);
      }
    }
  }

  private async save(showing: Showing): Promise<void> {
    const settings = vscode.workspace.getConfiguration('llmreq.history');
    if (!settings.get('enabled')) return;
    const reason = await this.history
      .add(showing.file.toString(), showing, settings.get<number>('maxMegabytes')! * 2 ** 20)
      .then((kept) => !kept && 'it is larger than llmreq.history.maxMegabytes', systemReason);
    if (reason) void vscode.window.showWarningMessage(`This run was not kept in history: ${reason}.`);
  }

  private async pastOf(file: vscode.Uri): Promise<PastRuns> {
    await this.saved;
    return new PastRuns(file, this.history, await this.history.list(file.toString()));
  }

  private async lastOf(file: vscode.Uri): Promise<Showing> {
    return this.latest.get(file.toString()) ?? (await this.pastOf(file)).newest();
  }
}
