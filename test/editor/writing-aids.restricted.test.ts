import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { closeServers, execute, serveAll } from './requests';
import { eventually, freshWorkspace, message, open } from './support';

describe('model completion in Restricted Mode', () => {
  before(() => freshWorkspace());
  after(closeServers);

  it('asks no server, not even one on this machine', async () => {
    const server = await serveAll();
    const { uri } = (await open('a.chat.json', '{"model": ""}')).document;
    await eventually(() => vscode.extensions.getExtension('llmreq.llmreq').isActive);
    await execute('vscode.executeCompletionItemProvider', uri, new vscode.Position(0, 11));
    await execute('llmreq.fetchModels');
    await message('Nothing is sent');
    assert.deepEqual(server.requests, []);
  });
});
