import * as vscode from 'vscode';
import { startServer } from '../support/server';
import { until, write } from './support';

export const BODIES = {
  chat: { model: 'gpt-6-luna', messages: [{ role: 'user', content: 'Hi' }] },
  completion: { model: 'deepseek-flash', prompt: 'Hi', max_tokens: 9 },
  responses: { model: 'gpt-6-luna', input: [{ role: 'user', content: 'Hi' }] },
};

export const execute = vscode.commands.executeCommand;

const servers = [];

/** A scripted server that lasts until `closeServers`. */
export async function serve(script?) {
  servers.push(await startServer(script));
  return servers.at(-1);
}

export const closeServers = () => Promise.all(servers.splice(0).map((server) => server.close()));

/** The same, with every file of the test's folder routed to it. */
export async function serveAll(script?, provider = 'generic') {
  const server = await serve(script);
  write('llmreq.json', {
    endpoints: { test: { provider, baseUrl: server.baseUrl } },
    routes: [{ files: '**', endpoint: 'test' }],
  });
  return server;
}

/** What the Output view holds for a file. */
export function outputOf(name) {
  const isOutput = ({ uri }) => uri.scheme === 'output' && uri.path.includes(name);
  return vscode.workspace.textDocuments.findLast(isOutput)?.getText() ?? '';
}

export const ownDiagnostics = (uri) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'llmreq');

export const rulesAt = (uri) => ownDiagnostics(uri).map(({ code }) => code?.value);

export function positionOf(document, text, shift = 0) {
  return document.positionAt(document.getText().indexOf(text) + shift);
}

/** VS Code's JSON service has read the document once it can list its symbols. */
export function jsonServiceReady(document) {
  return until(async () => (await execute('vscode.executeDocumentSymbolProvider', document.uri))?.length);
}
