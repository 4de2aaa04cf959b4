import * as vscode from 'vscode';
import type { RequestFiles } from './request-files';
import type { RunningFiles } from './running/running-files';

/** Keeps up to date the keys by which package.json shows its menus and enables its key binding. */
export function trackContextKeys(files: RequestFiles, running: RunningFiles): vscode.Disposable {
  const setKey = (key: string, value: unknown): void =>
    void vscode.commands.executeCommand('setContext', `llmreq.${key}`, value);
  // `resourcePath` is the one on a local disk, and the other in a remote window.
  const pathsOf = (uris: vscode.Uri[]): string[] => uris.flatMap(({ fsPath, path }) => [fsPath, path]);

  const update = (): void => {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const { inView } = files;
    const requests = visibleTextEditors.flatMap(({ document }) => (files.isRunnable(document) ? document.uri : []));
    const cursorIn = activeTextEditor?.document;
    setKey('requestIsActive', inView !== undefined);
    // Some commands do not work on a Batch file.
    setKey('requestFileIsActive', inView !== undefined && files.kindOf(inView) !== undefined);
    setKey('cursorInRequest', !!cursorIn && files.isRunnable(cursorIn) && files.kindOf(cursorIn.uri) !== undefined);
    setKey('requestFiles', pathsOf(requests));
    setKey('runningFiles', pathsOf(running.files));
    setKey('running', running.files.length > 0);
  };
  update();
  const { onDidChangeActiveTextEditor, onDidChangeVisibleTextEditors } = vscode.window;
  const events = [
    files.onDidChange,
    files.viewChanged.event,
    running.onDidChange,
    onDidChangeActiveTextEditor,
    onDidChangeVisibleTextEditors,
  ];
  return vscode.Disposable.from(...events.map((event) => event(update)));
}
