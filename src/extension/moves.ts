import * as vscode from 'vscode';
import { documentAt } from './documents';

/** A file or folder that has a new name. */
export interface Move {
  from: vscode.Uri;
  to: vscode.Uri;
}

/** Where a file is now, by its URI. One that has not moved is where it was. */
export type Moved = (uri: string) => string;

const announced = new vscode.EventEmitter<Move[]>();

/** Tells of renames in the editor or by Migrate, and of a new file's first save, which changes its URI. */
export function onDidMove(listener: (moved: Moved, moves: Move[]) => void): vscode.Disposable {
  return announced.event((moves) => listener(movedBy(moves), moves));
}

/** For renames that the editor did not make, and so does not report. */
export function announceMoves(moves: Move[]): void {
  if (moves.length > 0) announced.fire(moves);
}

export function watchMoves(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidRenameFiles(({ files }) =>
      announceMoves(files.map(({ oldUri, newUri }) => ({ from: oldUri, to: newUri }))),
    ),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      const untitled = uri.with({ scheme: 'untitled' });
      if (documentAt(untitled.toString())) announceMoves([{ from: untitled, to: uri }]);
    }),
  );
}

/** `path` after `from` was renamed to `to`, which may be the file itself or a folder above it. */
export function renamed(path: string, from: string, to: string): string {
  return path === from || path.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
}

function movedBy(moves: Move[]): Moved {
  return (uri) => moves.reduce((now, { from, to }) => renamed(now, from.toString(), to.toString()), uri);
}
