import paths from 'node:path';
import { paced, type DocumentFile } from '../../language';
import { casesOf, unreadableCase, unusedExpectationCase, type TestCase } from '../../suite';
import { unlessRefused } from '../../text';
import { Expectations, MAY_HOLD_REQUESTS, mayBeExpectation, type Configs } from '../../workspace';
import { foldersOnDisk } from '../documents';
import type { RequestFiles } from '../request-files';
import type { Services } from '../services';
import { isFolder, isWalked } from '../workbench/folders';
import { plain } from '../workbench/messages';
import { debounced, walkPaced } from '../workbench/pacing';
import { addRows, type TreeRow } from './rows';
import vscode = require('vscode');

const REFRESH_DELAY_MS = 300;

/** The tests by folder. From the first search on, it follows the disk. */
export class TestTree {
  /** Files and folders, by path. */
  private readonly items = new Map<string, vscode.TestItem>();
  private searches = 0;
  private refreshed: Promise<void> | undefined;

  constructor(
    private readonly controller: vscode.TestController,
    private readonly services: Services,
  ) {}

  /** One at a time, so that an earlier search never replaces the result of a later one. */
  refresh(): Promise<void> {
    if (!this.refreshed) this.watch();
    this.searches += 1;
    this.refreshed = Promise.allSettled([this.refreshed])
      .then(async () => this.show(await this.search()))
      .finally(() => (this.searches -= 1));
    return this.refreshed;
  }

  /** The files that a run is to test, in the order of the tree. */
  async testsIn({ include, exclude }: vscode.TestRunRequest): Promise<vscode.TestItem[]> {
    // No watcher reports that a folder has become readable.
    const hasFault = [...this.items.values()].some(({ error }) => error);
    await (!include || hasFault ? this.refresh() : this.refreshed);
    const leftOut = new Set(exclude);
    const childrenOf = (items: vscode.TestItemCollection): vscode.TestItem[] => [...items].map(([, item]) => item);
    const filesIn = (item: vscode.TestItem): vscode.TestItem[] =>
      leftOut.has(item) ? [] : item.children.size > 0 ? childrenOf(item.children).flatMap(filesIn) : [item];
    const chosen = include?.filter(({ id }) => this.items.has(id)) ?? childrenOf(this.controller.items);
    return [...new Set(chosen.flatMap(filesIn))];
  }

  /** By path, with a parent before its children. With one workspace folder, what it holds is at the top. */
  private async search(): Promise<Map<string, TreeRow>> {
    const { files } = this.services;
    const [roots, pairs, rows] = [foldersOnDisk(), new Expectations(), new Map<string, TreeRow>()];
    for (const { uri: folder, name } of roots) {
      const root = { path: folder.fsPath, name, isShown: roots.length > 1 };
      for await (const { path, fault } of walkPaced(folder)) {
        const file = files.saved(vscode.Uri.file(path));
        if (fault || isTested(file) || unusedExpectation(file, pairs)) addRows(rows, root, { path, fault }, paths);
      }
    }
    return rows;
  }

  /** Items that stay are left alone, so they keep their results. */
  private async show(rows: Map<string, TreeRow>): Promise<void> {
    const { controller, items } = this;
    for await (const [path, item] of paced(items)) {
      const row = rows.get(path);
      if (row && row.parent === item.parent?.id && (!row.parent || items.has(row.parent))) continue;
      (item.parent?.children ?? controller.items).delete(path);
      items.delete(path);
    }
    for await (const [path, { label, parent, fault }] of paced(rows)) {
      if (!items.has(path)) {
        items.set(path, controller.createTestItem(path, plain(label), vscode.Uri.file(path)));
        (parent ? items.get(parent)!.children : controller.items).add(items.get(path)!);
      }
      items.get(path)!.error = fault;
    }
  }

  private watch(): void {
    const { files, context } = this.services;
    const refreshSoon = debounced(() => this.refresh(), REFRESH_DELAY_MS, context.subscriptions);
    const mayBeTest = (uri: vscode.Uri): boolean =>
      isWalked(uri.fsPath) &&
      (mayBeExpectation(uri.fsPath) ||
        (MAY_HOLD_REQUESTS.test(uri.path) && isTested(files.saved(uri))) ||
        isFolder(uri.fsPath));
    const watcher = vscode.workspace.createFileSystemWatcher('**/*', false, true, false);
    context.subscriptions.push(
      watcher,
      watcher.onDidCreate((uri) => uri.scheme === 'file' && mayBeTest(uri) && refreshSoon()),
      // A search that is under way may have found the file already.
      watcher.onDidDelete(({ fsPath }) => (this.searches > 0 || this.items.has(fsPath)) && refreshSoon()),
      files.onDidChange(refreshSoon),
    );
  }
}

/** A request file or a Batch file. What only "discover" finds is no test. */
const isTested = ({ role, isIgnored, isDiscovered }: DocumentFile): boolean =>
  role === 'source' && !isIgnored && !isDiscovered;

const unusedExpectation = (file: DocumentFile, pairs = new Expectations()): TestCase | undefined =>
  mayBeExpectation(file.path) && !file.isIgnored ? unlessRefused(() => unusedExpectationCase(file, pairs)) : undefined;

export type CasesOfTest = (test: vscode.TestItem) => Iterable<TestCase>;

/** A test's cases, each bound for the endpoint chosen for the file. */
export function* casesAt(files: RequestFiles, configs: Configs, test: vscode.TestItem): Iterable<TestCase> {
  const source = files.saved(test.uri!, configs);
  const fault = typeof test.error === 'string' ? test.error : source.badConfig?.message;
  if (fault || !isTested(source)) {
    const failing = fault ? unreadableCase(source.path, fault) : unusedExpectation(source);
    if (failing) yield failing;
    return;
  }

  const { choice = {} } = source;
  for (const { file, entry } of casesOf(source)) {
    yield { file, entry: { ...entry, request: entry.request && { ...entry.request, choice } } };
  }
}
