import * as vscode from 'vscode';
import { hasTab, isTabOf, parse, rangeOf } from '../documents';
import { onDidMove } from '../moves';
import type { OpenFile } from '../request-files';
import type { Run } from './run';

/** Underlines the parameter that a server named in its refusal, until the file changes, closes or is run again. */
export class ServerFindings implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('llmreq server');
  private readonly listeners = vscode.Disposable.from(
    this.collection,
    onDidMove((_, moves) => moves.forEach(({ from }) => this.collection.delete(from))),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.collection.delete(uri)),
    // The editor may keep a document for minutes after its tab, even that of a deleted file.
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const [uri] of [...this.collection]) {
        if (closed.some((tab) => isTabOf(tab, uri)) && !hasTab(uri)) this.collection.delete(uri);
      }
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && this.collection.has(document.uri)) this.collection.delete(document.uri);
    }),
  );

  watch({ document, parsed, uri }: OpenFile, run: Run): void {
    this.collection.delete(uri);
    void run.finished.then(({ failure }) => {
      if (!failure?.path || document.isClosed || parse(document) !== parsed) return;
      const diagnostic = new vscode.Diagnostic(
        rangeOf(document, parsed.locate(failure.path)),
        failure.serverMessage ?? failure.cause,
      );
      diagnostic.source = new URL(run.request.url).host;
      this.collection.set(uri, [diagnostic]);
    });
  }

  dispose(): void {
    this.listeners.dispose();
  }
}
