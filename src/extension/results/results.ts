import * as vscode from 'vscode';
import { systemReason } from '../../workspace/read';
import { Refusal } from '../../text/refusal';
import type { Action } from '../../webview/protocol';
import { nameOf } from '../documents';
import type { Moved } from '../moves';
import { plain } from '../plain';
import type { Run, RunGroup } from '../running/run';
import type { Services } from '../services';
import { continueInEditor, pickAnswer } from './continue';
import { diffRuns } from './diff';
import { History } from './history';
import type { Progress } from './journal';
import { Panels } from './panels';
import { PastRuns } from './past-runs';
import { showingOf, type Showing } from './showing';
import { sourceText } from './sources';
import { Texts } from './texts';
import { modelOf } from './trace';

const SOURCE_NAMES = { request: 'request.json', reply: 'reply.json', events: 'events.txt' };

const historySettings = () => vscode.workspace.getConfiguration('llmreq.history');
const isHistoryOn = (): boolean => Boolean(historySettings().get('enabled'));

/** What becomes of runs: a panel for each file, history, and the commands that work on either. */
export class Results implements vscode.Disposable {
  private readonly panels: Panels;
  /** Each file's last runs in this window, whether or not history is on. */
  private readonly latest = new Map<string, Showing>();
  private readonly texts = new Texts();
  private readonly history: History;
  /** Commands wait for this, so that they see a run that has only just ended. */
  private saved: Promise<unknown> = Promise.resolve();

  constructor(private readonly services: Services) {
    this.panels = new Panels(services, (action, showing) => {
      this.act(action, showing).catch((error: Error) => vscode.window.showErrorMessage(plain(error.message)));
    });
    const storage = services.context.storageUri ?? services.context.globalStorageUri;
    this.history = new History(vscode.Uri.joinPath(storage, 'history').fsPath);
  }

  add(group: RunGroup, { show }: { show: boolean }): void {
    const showing = showingOf(group);
    this.latest.set(group.file.toString(), showing);
    if (show) this.panels.reveal(showing);
    else this.panels.of(group.file)?.show(showing);
    if (isHistoryOn()) this.keepJournal(showing, group.runs);
    void Promise.all(group.runs.map(({ finished }) => finished)).then(() => {
      this.saved = this.saved.then(() => this.save(showing));
    });
  }

  async continue(file: vscode.Uri): Promise<void> {
    const showing = this.panels.of(file)?.showing ?? (await this.lastOf(file));
    const answer = await pickAnswer(showing);
    if (answer) await continueInEditor(showing, answer, this.services.files);
  }

  async showResult(file: vscode.Uri): Promise<void> {
    this.panels.reveal(await this.lastOf(file));
  }

  async showHistory(file: vscode.Uri): Promise<void> {
    const showing = await (await this.pastOf(file)).pickEntry();
    if (showing) this.panels.reveal(showing);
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
    for (const panel of this.panels.all) if (cleared(panel.showing)) panel.dispose();
  }

  followMove(moved: Moved): void {
    for (const showing of new Set([...this.latest.values(), ...this.panels.all.map((panel) => panel.showing)])) {
      showing.file = vscode.Uri.parse(moved(showing.file.toString()));
    }
    for (const [file, showing] of [...this.latest].filter(([file]) => moved(file) !== file)) {
      this.latest.delete(file);
      this.latest.set(moved(file), showing);
    }
    for (const panel of this.panels.all) panel.retitle();
    this.saved = this.saved
      .then(() => this.history.move(moved))
      .catch(
        (error) => void vscode.window.showWarningMessage(`History stays with the old name: ${systemReason(error)}.`),
      );
  }

  dispose(): void {
    this.panels.dispose();
    this.texts.dispose();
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
        return continueInEditor(showing, action, this.services.files);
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

  /** Writes down what arrives as it does, so that a reload leaves a stopped run in history. */
  private keepJournal(showing: Showing, runs: Run[]): void {
    const attempt = (write: () => void): void => {
      try {
        write();
      } catch (error) {
        const reason = systemReason(error);
        void vscode.window.showWarningMessage(plain(`History cannot record this run as it arrives: ${reason}.`));
      }
    };
    attempt(() => this.history.begin(showing.file.toString(), showing));
    runs.forEach((run, index) => {
      const record = (progress: Progress) => attempt(() => this.history.record(showing.id, index, progress));
      run.onUpdates((updates) => record({ updates }));
      run.onRaw((raw) => record({ raw }));
      void run.finished.then((result) => record({ result }));
    });
  }

  private async save(showing: Showing): Promise<void> {
    const warn = (reason: string) =>
      void vscode.window.showWarningMessage(plain(`This run was not kept in history. ${reason}`));
    try {
      if (!isHistoryOn()) return this.history.discard(showing.id);
      const maxBytes = historySettings().get<number>('maxMegabytes')! * 2 ** 20;
      const kept = await this.history.add(showing.file.toString(), showing, maxBytes);
      if (!kept) warn('It is larger than llmreq.history.maxMegabytes.');
    } catch (error) {
      warn(error instanceof Refusal ? error.message : `The file cannot be written: ${systemReason(error)}.`);
    }
  }

  private async pastOf(file: vscode.Uri): Promise<PastRuns> {
    await this.saved;
    return new PastRuns(file, this.history, await this.history.list(file.toString()));
  }

  private async lastOf(file: vscode.Uri): Promise<Showing> {
    return this.latest.get(file.toString()) ?? (await this.pastOf(file)).newest();
  }
}
