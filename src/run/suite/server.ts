import { isOutOfMoney } from '../failures/server-error';
import { Throttle } from '../throttle';
import type { PreparedRequest, RunResult } from '../types';

const MOST_SILENCES = 5;

/** What a run has learnt of one server and key: how fast to go, and whether there is any point in going on. */
export class Server {
  readonly throttle = new Throttle();
  private reason: string | undefined;
  /** A 403 is often about one model. */
  private readonly deniedModels = new Set<string | undefined>();
  /** Requests in a row that got no response at all. */
  private silences = 0;

  constructor(private readonly origin: string) {}

  whyBlocked({ model }: PreparedRequest): string | undefined {
    return (
      this.reason ??
      (this.deniedModels.has(model) ? `${this.origin} denied an earlier request for this model.` : undefined)
    );
  }

  note({ model, destination }: PreparedRequest, { failure }: RunResult): void {
    this.silences = failure && failure.status === undefined ? this.silences + 1 : 0;
    if (!failure) return;
    const { status, serverError } = failure;
    const codes = [serverError?.code, serverError?.type].filter((code) => typeof code === 'string');
    if (status === 401) this.reason = `${this.origin} ${destination.key ? 'refused the key' : 'needs a key'}.`;
    else if (isOutOfMoney(status, { codes }))
      this.reason = `The account at ${this.origin} is out of credit or over its spending limit.`;
    else if (status === 403) this.deniedModels.add(model);
    else if (this.silences >= MOST_SILENCES)
      this.reason = `${this.origin} did not respond to ${MOST_SILENCES} requests in a row.`;
  }
}
