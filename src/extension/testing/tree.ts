import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { mayBeExpectation } from '../../workspace/expectation-names';
import { Expectations } from '../../workspace/expectations';
import { MAY_HOLD_REQUESTS } from '../../workspace/find';
import { walk } from '../../workspace/walk';
import { plain } from '../plain';
import type { Services } from '../services';
import { strayExpectation, testedSource } from './cases';

const SETTLE_MS = 300;
const NEVER_SEARCHED = /\/(\.git|node_modules)(\/|$)/;

/** The tests by folder. From the first search on, it follows the disk. */
export class TestTree {
  /** Files and folders, by path. */
  private readonly items = new Map<string, vscode.TestItem>();
  private isWatching = false;

  constructor(
    private readonly controller: vscode.TestController,
    private readonly services: Services,
  ) {}

  refresh(): void {
    if (!this.isWatching) this.watch();
    const { files } = this.services;
    const roots = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
    const pairs = new Expectations();
    // Each item's parent. With one workspace folder, what it holds is at the top.
    const wanted = new Map<string, string | undefined>();
    for (const root of roots.map(({ uri }) => uri.fsPath)) {
      const want = (path: string): void => {
        if (wanted.has(path)) return;
        const isTop = (roots.length > 1 ? path : dirname(path)) === root;
        if (!isTop) want(dirname(path));
        wanted.set(path, isTop ? undefined : dirname(path));
      };
      for (const { path, fault } of walk(root, root, MAY_HOLD_REQUESTS)) {
        const uri = vscode.Uri.file(path);
        if (!fault && (testedSource(files, uri) ?? strayExpectation(files, uri, pairs))) want(path);
      }
    }
    this.show(wanted);
  }

  /** The files that a run is to test, in the order of the tree. */
  testsIn({ include, exclude }: vscode.TestRunRequest): vscode.TestItem[] {
    if (!include) this.refresh();
    const leftOut = new Set(exclude);
    const childrenOf = (items: vscode.TestItemCollection): vscode.TestItem[] => [...items].map(([, item]) => item);
    const filesIn = (item: vscode.TestItem): vscode.TestItem[] =>
      leftOut.has(item) ? [] : item.children.size > 0 ? childrenOf(item.children).flatMap(filesIn) : [item];
    return [...new Set((include ?? childrenOf(this.controller.items)).flatMap(filesIn))];
  }

  /** Items that stay are left alone, so they keep their results. A parent comes before its children. */
  private show(wanted: Map<string, string | undefined>): void {
    const { controller, items } = this;
    for (const [path, item] of items) {
      const isInPlace = item.parent === items.get(wanted.get(path) ?? '');
      if (wanted.has(path) && isInPlace && (!item.parent || items.has(dirname(path)))) continue;
      (item.parent?.children ?? controller.items).delete(item.id);
      items.delete(path);
    }
    for (const [path, parent] of wanted) {
      if (items.has(path)) continue;
      const item = controller.createTestItem(path, plain(basename(path)), vscode.Uri.file(path));
      (parent === undefined ? controller.items : items.get(parent)!.children).add(item);
      items.set(path, item);
    }
  }

  private watch(): void {
    this.isWatching = true;
    const { files, context } = this.services;
    let timer: NodeJS.Timeout | undefined;
    const refreshSoon = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => this.refresh(), SETTLE_MS);
    };
    const mayBeTest = (uri: vscode.Uri): boolean =>
      !NEVER_SEARCHED.test(vscode.workspace.asRelativePath(uri).replace(/^/, '/')) &&
      (mayBeExpectation(uri.fsPath) ||
        (MAY_HOLD_REQUESTS.test(uri.path) && testedSource(files, uri) !== undefined) ||
        statSync(uri.fsPath, { throwIfNoEntry: false })?.isDirectory() === true);
    const watcher = vscode.workspace.createFileSystemWatcher('**/*', false, true, false);
    context.subscriptions.push(
      watcher,
      watcher.onDidCreate((uri) => uri.scheme === 'file' && mayBeTest(uri) && refreshSoon()),
      watcher.onDidDelete(({ fsPath }) => this.items.has(fsPath) && refreshSoon()),
      files.onDidChange(refreshSoon),
      { dispose: () => clearTimeout(timer) },
    );
  }
}
