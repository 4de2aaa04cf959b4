import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { click, command, ended, figures, run } from './panel-support';
import { eventually, freshWorkspace, liveModel, until, workbench, write } from './support';

describe('the result panel with a real model', () => {
  beforeEach(() => freshWorkspace());

  const first = [{ role: 'user', content: 'My name is Ada. Greet me in one short sentence.' }];
  const requests = { chat: { messages: first, max_tokens: 40 }, responses: { input: first, max_output_tokens: 40 } };

  for (const [kind, request] of Object.entries(requests)) {
    it(`holds a conversation of two turns in a ${kind} file`, async () => {
      const { model, config } = liveModel();
      write('llmreq.json', config);
      const page = await run(`ada.${kind}.json`, { model, temperature: 0, ...request });
      const { document } = vscode.window.activeTextEditor;
      await ended(page);
      const [before] = await figures(page);

      await click(page, 'Continue');
      await until(() => document.getText(vscode.window.activeTextEditor?.selection) === 'Go on.');
      await workbench().keyboard.insertText('What is my name?');
      await eventually(() => document.getText().includes('What is my name?'));
      await command('run');
      await eventually(async () => Number((await figures(page))[0]['Input tokens']) > Number(before['Input tokens']));
      assert.match(await page.innerText('.body'), /Ada/);
      assert.deepEqual(vscode.languages.getDiagnostics(document.uri), []);
    });
  }
});
