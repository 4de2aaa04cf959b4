import { randomUUID } from 'node:crypto';
import type * as vscode from 'vscode';
import type { Run, RunGroup } from '../running/run';
import type { Entry } from './history';
import type { Trace } from './trace';

/** The runs of one command, as a panel shows them. */
export interface Showing extends Entry {
  file: vscode.Uri;
  /** The runs behind the traces. Absent for an entry of history. */
  live?: Run[];
}

export function showingOf({ file, runs }: RunGroup): Showing {
  return { id: randomUUID(), startedAt: Date.now(), file, live: runs, traces: runs.map(traceOf) };
}

function traceOf(run: Run): Trace {
  return {
    request: run.request,
    provider: run.provider,
    place: run.place,
    updates: run.updates,
    raw: run.raw,
    get result() {
      return run.result;
    },
  };
}
