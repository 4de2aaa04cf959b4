import { configure } from './workspace';

/** Replaces the servers that the extension's pickers look for. There are none until a test offers its own. */
export function offerLocalServers(...servers: unknown[]) {
  return configure('llmreq.localServers', servers);
}
