import * as vscode from 'vscode';
import { onDidMove } from '../moves';
import type { RunGroup } from './run';

/** The runs under way. A file has one group at a time: starting another stops it. */
export class RunningFiles implements vscode.Disposable {
  private readonly groups = new Set<RunGroup>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly listener = onDidMove((moved) => {
    for (const group of this.groups) group.file = vscode.Uri.parse(moved(group.file.toString()));
    this.changed.fire();
  });

  get files(): vscode.Uri[] {
    return [...this.groups].map(({ file }) => file);
  }

  has(file: vscode.Uri): boolean {
    return this.files.some((running) => running.toString() === file.toString());
  }

  add(group: RunGroup): void {
    this.stop(group.file);
    this.groups.add(group);
    this.changed.fire();
    void Promise.all(group.runs.map(({ finished }) => finished)).then(() => {
      this.groups.delete(group);
      this.changed.fire();
    });
  }

  /** Stops a file's runs, or with no file, all. */
  stop(only?: vscode.Uri): void {
    for (const { file, runs } of this.groups) {
      if (!only || only.toString() === file.toString()) runs.forEach((run) => run.stop());
    }
  }

  dispose(): void {
    this.listener.dispose();
    this.stop();
  }
}
