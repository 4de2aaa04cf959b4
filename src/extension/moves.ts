import * as vscode from 'vscode';
import { documentAt } from './documents';

/** Where a file is now, by its URI. One that has not moved is where it was. */
export type Moved = (uri: string) => string;

/** Tells of files and folders that are renamed in the editor, and of a new file's first save, which changes its URI. */
export function onDidMove(listener: (moved: Moved) => void): vscode.Disposable {
  const tell = (oldUri: vscode.Uri, newUri: vscode.Uri): void => {
    const [from, to] = [oldUri.toString(), newUri.toString()];
    listener((uri) => (`${uri}/`.startsWith(`${from}/`) ? to + uri.slice(from.length) : uri));
  };
  return vscode.Disposable.from(
    vscode.workspace.onDidRenameFiles(({ files }) => files.forEach(({ oldUri, newUri }) => tell(oldUri, newUri))),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      const untitled = uri.with({ scheme: 'untitled' });
      if (documentAt(untitled.toString())) tell(untitled, uri);
    }),
  );
}
