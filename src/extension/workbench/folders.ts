import vscode = require('vscode');
import { lstatSync } from 'node:fs';
import { NEVER_ENTERED } from '../../workspace';

/** False for a link, which a walk does not follow. */
export function isFolder(path: string): boolean {
  try {
    return lstatSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** False within such folders as node_modules. */
export function isWalked(path: string): boolean {
  const names = vscode.workspace.asRelativePath(path).split('/');
  return !names.some((name) => NEVER_ENTERED.has(name));
}
