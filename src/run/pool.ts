import { setMaxListeners } from 'node:events';
import type { Agent } from 'node:http';
import { getOrCreate } from '../text/once';
import { routeTo, type Route } from './route';
import type { NetworkOptions } from './types';

/** Keeps connections open from one request to the next, until it is closed. */
export class ConnectionPool {
  private readonly agents = new Map<string, Promise<Agent>>();
  private readonly routes = new Map<string, Route>();
  private readonly closing = new AbortController();

  constructor() {
    setMaxListeners(0, this.closing.signal);
  }

  routeTo(url: string, settings: NetworkOptions['proxy']): Route {
    return getOrCreate(this.routes, url, () => routeTo(url, settings));
  }

  /** `id` tells apart what needs an agent of its own: the scheme and the proxy. */
  agentFor(id: string, create: (closing: AbortSignal) => Agent | Promise<Agent>): Promise<Agent> {
    return getOrCreate(this.agents, id, () => Promise.resolve(create(this.closing.signal)));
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
