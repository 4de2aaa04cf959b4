import * as vscode from 'vscode';
import type { ProviderId } from '../../providers/provider';
import { showRequest } from '../../run/prepare';
import { send } from '../../run/send';
import type { RunResult, SendOptions, ShownRequest, Update } from '../../run/types';
import type { Plan } from './prepare-run';
import { unsentRequest, unsentResult } from './unsent';

/** One request to one server. It keeps all that has arrived, so a view that opens late misses nothing. */
export class Run {
  readonly request: ShownRequest;
  readonly provider: ProviderId;
  /** The endpoint's name, or else its host. */
  readonly place: string;
  /** How many answers the request asks for. */
  readonly choices: number;
  readonly updates: Update[] = [];
  readonly raw: string[] = [];
  /** Absent until the run has ended. */
  result: RunResult | undefined;
  readonly finished: Promise<RunResult>;

  private readonly controller = new AbortController();
  private readonly arrived = new vscode.EventEmitter<Update[]>();
  readonly onUpdates = this.arrived.event;
  private readonly rawArrived = new vscode.EventEmitter<string>();
  readonly onRaw = this.rawArrived.event;

  constructor(plan: Plan, options: Pick<SendOptions, 'idleTimeoutSeconds' | 'retries'>) {
    const { endpoint, request } = plan;
    this.provider = endpoint?.provider.id ?? 'generic';
    this.place = endpoint ? (endpoint.name ?? new URL(endpoint.baseUrl).host) : 'no endpoint';
    this.choices = request?.choices ?? 1;
    if (!request) {
      this.request = unsentRequest(plan);
      this.finished = Promise.resolve((this.result = unsentResult(plan)));
      return;
    }
    this.request = showRequest(request);
    this.finished = send(request, {
      ...options,
      proxy: 'editor',
      signal: this.controller.signal,
      onRaw: (text) => {
        this.raw.push(text);
        this.rawArrived.fire(text);
      },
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
