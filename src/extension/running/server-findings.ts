import * as vscode from 'vscode';
import { parse, rangeOf } from '../documents';
import type { OpenFile } from '../request-files';
import type { Run } from './run';

/** Underlines the parameter that a server named in its refusal, until the file changes or is run again. */
export class ServerFindings implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('llmreq server');
  private readonly listeners = vscode.Disposable.from(
    this.collection,
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.collection.delete(uri)),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && this.collection.has(document.uri)) this.collection.delete(document.uri);
    }),
  );

  watch({ document, parsed, uri }: OpenFile, runs: Run[]): void {
    this.collection.delete(uri);
    for (const run of runs) {
      void run.finished.then(({ failure }) => {
        if (!failure?.path || document.isClosed || parse(document) !== parsed) return;
        const diagnostic = new vscode.Diagnostic(
          rangeOf(document, parsed.locate(failure.path)),
          failure.serverMessage ?? failure.cause,
        );
        diagnostic.source = new URL(run.request.url).host;
        this.collection.set(uri, [...(this.collection.get(uri) ?? []), diagnostic]);
      });
    }
  }

  dispose(): void {
    this.listeners.dispose();
  }
}
