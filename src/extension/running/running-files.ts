import * as vscode from 'vscode';
import type { LiveGroup } from '../../index';
import { isSameUri } from '../documents';
import { track, type TrackedFile } from '../moves';

/** The runs under way. A file has one group at a time: starting another stops it. */
export class RunningFiles {
  private readonly groups = new Map<LiveGroup, TrackedFile>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  get files(): vscode.Uri[] {
    return [...this.groups.values()].map(({ uri }) => uri);
  }

  has(file: vscode.Uri): boolean {
    return this.files.some((running) => isSameUri(running, file));
  }

  add(file: vscode.Uri, group: LiveGroup): void {
    this.stop(file);
    this.groups.set(group, track(file));
    this.changed.fire();
    void Promise.all(group.results).then(() => {
      this.groups.delete(group);
      this.changed.fire();
    });
  }

  /** Stops a file's runs, or with no file, all. */
  stop(only?: vscode.Uri): void {
    for (const [group, { uri }] of this.groups) if (!only || isSameUri(uri, only)) group.stop();
  }
}
