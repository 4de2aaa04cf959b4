import vscode = require('vscode');
import { lstatSync, statSync, watch, type FSWatcher } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { isChecked, paced, underlinesOf, unreadable } from '../../language';
import { counted, Refusal } from '../../text';
import { expectationPathOf, Expectations, namesToRead } from '../../workspace';
import { documentAt, foldersOnDisk, isShown } from '../documents';
import type { RequestFiles } from '../request-files';
import { isFolder, isWalked } from '../workbench/folders';
import { debounced, walkPaced } from '../workbench/pacing';
import type { Diagnostics } from './diagnostics';

const NO_FILES =
  'This workspace has no request files. With "discover": true in llmreq.json, recordings and source code are checked too.';
const SETTLE_MS = 300;

/** Lints the files that are not open, and from then on keeps their entries in the Problems panel up to date. */
export class WorkspaceLint {
  /** By path, the files that were linted, and for a folder that could not be read, the reason. */
  private readonly linted = new Map<string, string | undefined>();
  /** Each pass over the workspace stops the one before it, which then gives the result of the latest. */
  private passes = 0;
  private latestCount = Promise.resolve(0);
  private readonly lintWhenSettled: () => void;
  private folderWatchers: FSWatcher[] = [];
  private readonly names = namesToRead((path) => this.files.mayMatter(vscode.Uri.file(path)));

  constructor(
    private readonly files: RequestFiles,
    private readonly diagnostics: Diagnostics,
    subscriptions: vscode.Disposable[],
  ) {
    this.lintWhenSettled = debounced(() => this.lintAll(), SETTLE_MS, subscriptions);
    const watcher = vscode.workspace.createFileSystemWatcher('**/*');
    subscriptions.push(
      watcher,

      { dispose: () => this.watchFolders([]) },
      watcher.onDidChange(({ fsPath }) => this.followChange(fsPath)),
      watcher.onDidCreate(({ fsPath }) => this.followName(fsPath)),
      watcher.onDidDelete(({ fsPath }) => this.followName(fsPath)),
      diagnostics.onDidRelease(({ scheme, fsPath }) => scheme === 'file' && this.relint(fsPath)),
      files.onDidChange(() => this.lintAll()),
    );
  }

  async run(): Promise<void> {
    const progress = { location: vscode.ProgressLocation.Window, title: 'Linting request files' };
    const count = await vscode.window.withProgress(progress, () => this.lintAll());
    const searched = [...this.linted.keys()].some((path) => this.files.saved(vscode.Uri.file(path)).role === 'code');
    if (count === 0 && !searched && [...this.diagnostics.collection].length === 0) throw new Refusal(NO_FILES);
    const alsoCode = searched ? ', and searched the code for retired models' : '';
    vscode.window.setStatusBarMessage(`Linted ${counted(count, 'request file')}${alsoCode}`, 5000);
    await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
  }

  /** Returns how many files hold requests. */
  private lintAll(): Promise<number> {
    const pass = (this.passes += 1);
    this.files.forgetConfigs();
    return (this.latestCount = this.lintWhile(() => this.passes === pass));
  }

  private async lintWhile(isLatest: () => boolean): Promise<number> {
    const found = new Map<string, string | undefined>();
    for (const { uri } of foldersOnDisk()) {
      for await (const { path, fault } of walkPaced(uri, this.names)) {
        if (!isLatest()) return this.latestCount;
        const file = this.files.saved(vscode.Uri.file(path));
        if (fault ?? isChecked(file)) found.set(path, fault);
        // The walk does not meet one that is above the workspace, or that git ignores.
        if (file.badConfig) found.set(file.badConfig.path, undefined);
      }
    }
    if (!isLatest()) return this.latestCount;
    for (const path of this.linted.keys()) if (!found.has(path)) this.forget(path);
    this.watchFolders([...found.keys()].map((path) => dirname(path)));
    const pairs = new Expectations();
    let count = 0;
    for await (const [path, fault] of paced(found)) {
      if (!isLatest()) return this.latestCount;
      this.linted.set(path, fault);
      if (await this.lintClosed(path, pairs)) count += 1;
    }
    return count;
  }

  /**
   * On Linux the editor watches a new folder only once it has heard of it, and never sees the folders that were made in
   * it meanwhile, as by a checkout. Elsewhere the system watches whole trees, and on Windows a watch blocks renaming.
   */
  private watchFolders(folders: string[]): void {
    if (process.platform !== 'linux') return;
    for (const watcher of this.folderWatchers) watcher.close();
    this.folderWatchers = [...new Set(folders)].flatMap((folder) => {
      try {
        return watch(folder, (event, name) => {
          const path = join(folder, name ?? '');
          if (event === 'rename') this.followName(path);
          else this.relint(path);
        }).on('error', () => undefined);
      } catch {
        // The folder is gone, or the system allows no more watches. The editor's watcher remains.
        return [];
      }
    });
  }

  /** For a file that is gone, is ignored by now, or whose folder has left the workspace. */
  private forget(path: string): void {
    this.linted.delete(path);
    this.diagnostics.clearUnlessShown(vscode.Uri.file(path));
  }

  private relint(path: string): void {
    if (this.linted.has(path)) void this.lintClosed(path);
  }

  /** Of a folder that is moved, replaced or deleted, a watcher reports only the folder. */
  private followChange(path: string): void {
    if (isFolder(path)) this.lintAllSoon(path);
    this.relint(path);
  }

  /** For a name that has come or gone. */
  private followName(path: string): void {
    this.followChange(path);
    // Whether an expectation file is used depends on the request of the same name.
    this.relint(expectationPathOf(path));
    if (this.linted.has(path)) return;
    if (isGone(path)) {
      const prefix = path + sep;
      for (const each of this.linted.keys()) if (each.startsWith(prefix)) this.relint(each);
    } else if (this.names.test(path) && isChecked(this.files.saved(vscode.Uri.file(path)))) {
      this.lintAllSoon(path);
    }
  }

  /** All of it, because only a walk from the top knows what git ignores. */
  private lintAllSoon(added: string): void {
    if (isWalked(added)) this.lintWhenSettled();
  }

  /** False for a folder, and for a file that is gone, is ignored or holds no request. */
  private async lintClosed(path: string, pairs?: Expectations): Promise<boolean> {
    const uri = vscode.Uri.file(path);
    // A tab restored from the last window has no document until it is looked at.
    const document = isShown(uri) ? documentAt(uri.toString()) : undefined;
    const fault = this.linted.get(path);
    const isThere = !isGone(path);
    if (isThere && !fault) return this.diagnostics.lint(uri, document, pairs);
    const isReported = isThere && fault && !this.files.saved(uri).isIgnored;
    if (!document) this.diagnostics.show(uri, isReported ? underlinesOf(unreadable(fault)) : []);
    return false;
  }
}

/** A link to nothing is still there, to be reported as unreadable. A pipe or a device could be read for ever. */
function isGone(path: string): boolean {
  try {
    const target = statSync(path, { throwIfNoEntry: false });
    return target ? !target.isFile() && !target.isDirectory() : !lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOTDIR';
  }
}
