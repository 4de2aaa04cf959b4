import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import { Refusal } from '../../index';
import { ParsedText } from '../../json/parse';
import { wholeFileFinding } from '../../lint/text-findings';
import { expectationPathOf, mayBeExpectation } from '../../workspace/expectation-names';
import { Expectations } from '../../workspace/expectations';
import { MAY_HOLD_REQUESTS } from '../../workspace/find';
import { readText } from '../../workspace/read';
import { walk } from '../../workspace/walk';
import { documentAt } from '../documents';
import type { RequestFiles } from '../request-files';
import { configNotice, isShown, type Diagnostics } from './diagnostics';
import { toDiagnostics } from './to-diagnostics';

const FILES_BETWEEN_PAUSES = 100;

/** Lints the files that are not open, and from then on keeps their entries in the Problems panel true. */
export class WorkspaceLint {
  private readonly linted = new Set<string>();

  constructor(
    private readonly files: RequestFiles,
    private readonly diagnostics: Diagnostics,
    subscriptions: vscode.Disposable[],
  ) {
    const watcher = vscode.workspace.createFileSystemWatcher('**/*');
    const relint = ({ scheme, fsPath }: vscode.Uri): void => {
      if (scheme === 'file' && this.linted.has(fsPath)) void this.lintClosed(fsPath);
    };
    subscriptions.push(
      watcher,
      watcher.onDidChange(relint),
      watcher.onDidCreate(relint),
      watcher.onDidDelete((deleted) => this.forget(deleted)),
      watcher.onDidCreate((uri) => this.lintExpectationsBeside(uri)),
      watcher.onDidDelete((uri) => this.lintExpectationsBeside(uri)),
      diagnostics.onDidRelease(relint),
      files.onDidChange(() => this.lintAll()),
    );
  }

  async run(): Promise<void> {
    const progress = { location: vscode.ProgressLocation.Window, title: 'Linting request files' };
    const count = await vscode.window.withProgress(progress, () => this.lintAll());
    if (count === 0)
      throw new Refusal(
        'This workspace has no request files. With "discover": true in llmreq.json, recordings count too.',
      );
    vscode.window.setStatusBarMessage(`Linted ${count} request ${count === 1 ? 'file' : 'files'}`, 5000);
    await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
  }

  private async lintAll(): Promise<number> {
    const paths = new Set(this.linted);
    for (const { uri } of vscode.workspace.workspaceFolders ?? []) {
      for (const { path, fault } of uri.scheme === 'file' ? walk(uri.fsPath, uri.fsPath, MAY_HOLD_REQUESTS) : []) {
        if (!fault && (mayBeExpectation(path) || this.files.sourceAt(vscode.Uri.file(path)))) paths.add(path);
      }
    }
    const pairs = new Expectations();
    let count = 0;
    for (const [index, path] of [...paths].entries()) {
      if (await this.lintClosed(path, pairs)) count += 1;
      if ((index + 1) % FILES_BETWEEN_PAUSES === 0) await setImmediate();
    }
    return count;
  }

  /** False for a file that turns out to hold no request. */
  private async lintClosed(path: string, pairs?: Expectations): Promise<boolean> {
    const uri = vscode.Uri.file(path);
    this.linted.add(uri.fsPath);
    // A tab restored from the last window has no document until it is looked at.
    const document = isShown(uri) ? documentAt(uri.toString()) : undefined;
    if (!this.files.kindOf(uri) && mayBeExpectation(path) && existsSync(path)) {
      const found = this.diagnostics.expectationAt(uri, document?.getText(), pairs);
      if (found && !document) this.diagnostics.collection.set(uri, toDiagnostics(found.parsed.text, found.findings));
      if (found) return false;
    }
    if (!this.files.kindOf(uri) && existsSync(path)) return this.diagnostics.refreshSource(uri, document);
    if (!document) this.diagnostics.collection.set(uri, this.diagnosticsOf(uri));
    return true;
  }

  private diagnosticsOf(uri: vscode.Uri): vscode.Diagnostic[] {
    if (!existsSync(uri.fsPath) || this.files.configOf(uri).config.ignores(uri.fsPath)) return [];
    try {
      const file = this.files.at(uri, () => new ParsedText(readText(uri.fsPath)));
      return file ? [...configNotice(file), ...toDiagnostics(file.parsed.text, this.diagnostics.findingsOf(file))] : [];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return toDiagnostics('', [wholeFileFinding('unreadable', error.message)]);
    }
  }

  /** Whether an expectation file is used depends on the request of the same name. */
  private lintExpectationsBeside({ fsPath }: vscode.Uri): void {
    const path = expectationPathOf(fsPath);
    if (this.linted.has(path)) void this.lintClosed(path);
  }

  /** When a folder is deleted, the watcher reports only the folder. */
  private forget({ fsPath }: vscode.Uri): void {
    for (const path of this.linted) {
      if (path === fsPath || path.startsWith(fsPath + sep)) void this.lintClosed(path);
    }
  }
}
