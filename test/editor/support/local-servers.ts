import * as vscode from 'vscode';
import type { LocalServer } from '../../../src/extension/endpoints/local-servers';

/** Replaces the servers that the extension's pickers look for. There are none until a test offers its own. */
export async function offerLocalServers(...servers: LocalServer[]) {
  const { localServers } = await vscode.extensions.getExtension('llmreq.llmreq')!.activate();
  localServers.splice(0, Infinity, ...servers);
}
