import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { answering, startServer } from '../support/server';
import { CHAT, ended, reads, run } from './panel-support';
import { afterRestart, beforeRestart, freshWorkspace, screenshot, until, webview, workbench, write } from './support';

/** In a browser the layout is saved every few seconds, and this editor is ended with no time to save it. */
const IS_SAVED = `(async () => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    if (!database.objectStoreNames.contains('ItemTable')) continue;
    const values = await done(database.transaction('ItemTable').objectStore('ItemTable').getAll());
    if (values.some((value) => /llmreq.result.*groupId/.test(value))) return true;
  }
})()`;

describe('the result panel across a restart', () => {
  beforeRestart(() => {
    it('is open when the editor ends', async () => {
      await freshWorkspace('kept');
      const server = await startServer(answering('Cold.'));
      write('llmreq.json', {
        endpoints: { local: { baseUrl: server.baseUrl } },
        routes: [{ files: '**', endpoint: 'local' }],
      });
      await ended(await run('a.chat.json', CHAT));
      await server.close();
      if (vscode.env.uiKind === vscode.UIKind.Web) await until(() => workbench().evaluate(IS_SAVED));
    });
  });

  afterRestart(() => {
    it('comes back in its place, with its run', async () => {
      const page = await webview('.run');
      await reads(page, '.body', 'Cold.');
      assert.deepEqual(
        vscode.window.tabGroups.all.map(({ activeTab }) => activeTab.label),
        ['a.chat.json', 'Result: a.chat.json'],
      );
      await screenshot('panel-after-restart');
    });
  });
});
