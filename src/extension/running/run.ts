import * as vscode from 'vscode';
import { showRequest } from '../../run/prepare';
import { send } from '../../run/send';
import type { PreparedRequest, RunResult, SendOptions, ShownRequest, Update } from '../../run/types';

/** One request to one server. It keeps all that has arrived, so a view that opens late misses nothing. */
export class Run {
  readonly request: ShownRequest;
  readonly updates: Update[] = [];
  readonly raw: string[] = [];
  /** Absent until the run has ended. */
  result: RunResult | undefined;
  readonly finished: Promise<RunResult>;

  private readonly controller = new AbortController();
  private readonly arrived = new vscode.EventEmitter<Update[]>();
  readonly onUpdates = this.arrived.event;

  constructor(
    readonly prepared: PreparedRequest,
    options: Pick<SendOptions, 'idleTimeoutSeconds' | 'retries'>,
  ) {
    this.request = showRequest(prepared);
    this.finished = send(prepared, {
      ...options,
      proxy: 'editor',
      signal: this.controller.signal,
      onRaw: (text) => this.raw.push(text),
      onUpdates: (updates) => {
        for (const update of updates) this.updates.push(update);
        this.arrived.fire(updates);
      },
    }).then((result) => (this.result = result));
  }

  stop(): void {
    this.controller.abort();
  }
}

/** The runs that one command started for a file: one for Run, several for Compare. */
export interface RunGroup {
  file: vscode.Uri;
  runs: Run[];
}
