import { describeCost } from '../describe';
import { mostCostOf } from '../estimate';
import type { PreparedRequest, RunResult } from '../types';

export const WHY_UNKNOWN = {
  noPrice:
    'Its model has no known price, so it could pass the cost limit. Give the price under "models" in llmreq.json.',
  noMaximum:
    'Its cost has no known maximum, so it could pass the cost limit. Set a token limit, and leave out built-in tools and audio.',
};

/** Keeps a run under a cost. A request holds the most that it can cost until its real cost is known. */
export class Budget {
  private spent = 0;
  private readonly held = new Map<PreparedRequest, number>();
  private waiting: (() => void)[] = [];

  constructor(private readonly dollars: number) {}

  /** Waits while requests under way may still leave enough. Returns why the request must not start, if it must not. */
  async hold(request: PreparedRequest): Promise<string | undefined> {
    const most = mostCostOf(request);
    if (typeof most === 'string') return WHY_UNKNOWN[most];
    while (this.spent + most <= this.dollars) {
      const held = [...this.held.values()].reduce((sum, each) => sum + each, 0);
      if (this.spent + held + most <= this.dollars) return void this.held.set(request, most);
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
    return `It could take the cost past the limit of ${describeCost(this.dollars, true)}.`;
  }

  /** Without a run, the request was not sent after all. What may have been billed in silence counts in full. */
  settle(request: PreparedRequest, run?: RunResult): void {
    const isFree = !run || (run.failure?.status ?? 0) >= 300;
    this.spent += run?.cost ?? (isFree ? 0 : this.held.get(request)!);
    this.held.delete(request);
    for (const wake of this.waiting.splice(0)) wake();
  }
}
