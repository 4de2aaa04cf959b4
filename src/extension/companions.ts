import * as vscode from 'vscode';

/** Views that belong to a request: its result panel, and its strings open as text. In one, commands mean that request. */
export class Companions {
  private readonly finders: (() => vscode.Uri | undefined)[] = [];
  readonly changed = new vscode.EventEmitter<void>();

  /** `find` gives the request of the view that has the focus, if that view is the caller's. */
  add(find: () => vscode.Uri | undefined): void {
    this.finders.push(find);
  }

  get request(): vscode.Uri | undefined {
    return this.finders.map((find) => find()).find(Boolean);
  }
}
