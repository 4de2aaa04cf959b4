import * as vscode from 'vscode';
import type { RunGroup } from './run';

/** The runs under way. A file has one group at a time: starting another stops it. */
export class RunningFiles implements vscode.Disposable {
  private readonly groups = new Map<string, RunGroup>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  get files(): vscode.Uri[] {
    return [...this.groups.values()].map(({ file }) => file);
  }

  has(file: vscode.Uri): boolean {
    return this.groups.has(file.toString());
  }

  add(group: RunGroup): void {
    const key = group.file.toString();
    this.stop(group.file);
    this.groups.set(key, group);
    this.changed.fire();
    void Promise.all(group.runs.map(({ finished }) => finished)).then(() => {
      if (this.groups.get(key) === group) this.groups.delete(key);
      this.changed.fire();
    });
  }

  /** Stops a file's runs, or with no file, all. */
  stop(file?: vscode.Uri): void {
    for (const [key, { runs }] of this.groups) {
      if (!file || key === file.toString()) runs.forEach((run) => run.stop());
    }
  }

  dispose(): void {
    this.stop();
  }
}
