import vscode = require('vscode');
import { KINDS } from '../../kinds';
import { paced } from '../../language';
import { hasSharedSuffix, MAY_HOLD_REQUESTS } from '../../workspace';
import type { Services } from '../services';
import { isFolder, isWalked } from '../workbench/folders';
import { onDidMove } from '../workbench/moves';
import { debounced, walkPaced } from '../workbench/pacing';

const PAUSE_MS = 300;

/** The Explorer's menu knows all other request files by name. */
const SHARED = KINDS.flatMap((kind) => [`*.${kind}.json`, `*.${kind}.jsonc`]).filter(hasSharedSuffix);
const SHARED_NAMES = `**/{${SHARED.join()}}`;
/** Any beyond these have their menu while they are in view. */
const MOST_READ = 500;

const setKey = (key: string, value: unknown) => vscode.commands.executeCommand('setContext', `llmreq.${key}`, value);

/** `resourcePath` is the one on a local disk, and the other in a remote window. */
const pathsOf = (uris: vscode.Uri[]): string[] => uris.flatMap(({ fsPath, path }) => [fsPath, path]);

/** Keeps the keys up to date by which package.json shows its menus and enables its key binding. */
export function showMenus(services: Services): void {
  const { files, running, context } = services;
  const { window, workspace } = vscode;
  const update = (): void => setKeysOfViews(services);
  const updateSoon = debounced(update, PAUSE_MS, context.subscriptions);
  const ofViews = [files.viewChanged.event, window.onDidChangeActiveTextEditor, window.onDidChangeVisibleTextEditors];
  context.subscriptions.push(
    ...[files.onDidChange, running.onDidChange, ...ofViews].map((event) => event(update)),
    // The text decides whether some files are requests.
    workspace.onDidChangeTextDocument(({ document }) => MAY_HOLD_REQUESTS.test(document.uri.path) && updateSoon()),
  );
  update();
  followSavedRequests(services);
}

function setKeysOfViews({ files, running }: Services): void {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const { inView } = files;
  const requests = visibleTextEditors.flatMap(({ document }) => (files.runnableAs(document) ? document.uri : []));

  setKey('requestIsActive', inView !== undefined);
  // Some commands do not work on a Batch file.
  setKey('requestFileIsActive', inView !== undefined && files.saved(inView).kind !== undefined);
  setKey('cursorInRequest', files.runnableAs(activeTextEditor?.document) === 'request');
  setKey('requestFiles', pathsOf(requests));
  setKey('runningFiles', pathsOf(running.files));
  setKey('running', running.files.length > 0);
}

/** Lists the requests among the files whose suffix other programs use too, since a menu cannot look into a file. */
function followSavedRequests({ files, context: { subscriptions } }: Services): void {
  const { workspace } = vscode;
  const requests = new Map<string, vscode.Uri>();
  const publishSoon = debounced(
    () => setKey('savedRequests', pathsOf([...requests.values()])),
    PAUSE_MS,
    subscriptions,
  );
  const read = (uri: vscode.Uri): void => {
    if (files.saved(uri).kind) requests.set(uri.path, uri);
    else requests.delete(uri.path);
    publishSoon();
  };
  const search = async (): Promise<void> => {
    for await (const uri of paced(await workspace.findFiles(SHARED_NAMES, '**/node_modules/**', MOST_READ))) read(uri);
  };
  // The files of a folder that is moved, copied or checked out are not reported one by one.
  const searchNew = async (uri: vscode.Uri): Promise<void> => {
    if (uri.scheme !== 'file' || !isWalked(uri.fsPath) || !isFolder(uri.fsPath)) return;
    for await (const { path } of walkPaced(uri, { test: hasSharedSuffix })) read(vscode.Uri.file(path));
  };
  // A file that is gone has no menu, so it can stay in the list.
  const watcher = workspace.createFileSystemWatcher('**/*', false, false, true);
  subscriptions.push(
    watcher,
    watcher.onDidCreate((uri) => (hasSharedSuffix(uri.path) ? read(uri) : searchNew(uri))),
    watcher.onDidChange((uri) => hasSharedSuffix(uri.path) && read(uri)),
    workspace.onDidChangeWorkspaceFolders(search),
    onDidMove(search),
  );
  void search();
}
