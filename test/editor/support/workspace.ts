import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as vscode from 'vscode';

export const projectRoot = resolve(__dirname, '../../..');
export const workspaceRoot = vscode.workspace.workspaceFolders![0].uri.fsPath;

let folder = workspaceRoot;
let foldersMade = 0;

/**
 * Closes everything and empties the workspace. Later files go into the new subfolder that it returns, so that what the
 * extension remembers about a path does not reach the next test.
 */
export async function freshWorkspace(name = `case-${++foldersMade}`) {
  const run = vscode.commands.executeCommand;
  await run('workbench.action.closeQuickOpen');
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await run('workbench.action.revertAndCloseActiveEditor');
  }
  await run('workbench.action.closeAllEditors');
  // That leaves the pinned ones.
  await vscode.window.tabGroups.close(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs));
  await run('workbench.action.closePanel');
  await run('notifications.clearAll');

  for (const entry of readdirSync(workspaceRoot)) rmSync(join(workspaceRoot, entry), { recursive: true, force: true });
  folder = join(workspaceRoot, name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Writes a file. Anything but text or bytes is written as indented JSON. */
export function write(name: string, content: string | Uint8Array | object) {
  const path = resolve(folder, name);
  const raw = typeof content === 'string' || content instanceof Uint8Array;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, raw ? content : `${JSON.stringify(content, null, 2)}\n`);
  return vscode.Uri.file(path);
}

/** A folder that not even root can search, because its .gitignore is a folder too. Deleting that path repairs it. */
export function writeUnreadableFolder(name: string) {
  const blocker = resolve(folder, name, '.gitignore');
  mkdirSync(blocker, { recursive: true });
  return blocker;
}

/** Shows a file in the first column, after writing it if content is given. */
export function open(name: string, content?: string | Uint8Array | object) {
  const uri = content === undefined ? vscode.Uri.file(resolve(folder, name)) : write(name, content);
  return vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One, preview: false });
}

/** Gives a file another name in its folder, as the Explorer does. */
export async function rename(from: vscode.Uri, name: string) {
  const to = vscode.Uri.joinPath(from, '..', name);
  const edit = new vscode.WorkspaceEdit();
  edit.renameFile(from, to);
  assert.ok(await vscode.workspace.applyEdit(edit));
  return to;
}

/** Changes a user setting; `undefined` restores its default. */
export function configure(setting: string, value: unknown) {
  return vscode.workspace.getConfiguration().update(setting, value, vscode.ConfigurationTarget.Global);
}
