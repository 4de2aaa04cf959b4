import { setMaxListeners } from 'node:events';
import type { Agent } from 'node:http';

/** Keeps connections open from one request to the next, until it is closed. */
export class ConnectionPool {
  private readonly agents = new Map<string, Promise<Agent>>();
  private readonly closing = new AbortController();

  constructor() {
    setMaxListeners(0, this.closing.signal);
  }

  /** `route` tells apart what needs an agent of its own: the scheme and the proxy. */
  agentFor(
    route: string,
    create: (options: { keepAlive: true; signal: AbortSignal }) => Agent | Promise<Agent>,
  ): Promise<Agent> {
    if (!this.agents.has(route))
      this.agents.set(route, Promise.resolve(create({ keepAlive: true, signal: this.closing.signal })));
    return this.agents.get(route)!;
  }

  close(): void {
    for (const agent of this.agents.values())
      agent.then(
        (each) => each.destroy(),
        () => {},
      );
    this.closing.abort();
  }
}
