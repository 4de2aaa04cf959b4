import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { answering } from '../support/server';
import { CHAT, click, command, ended, reads, useServer } from './panel-support';
import { configure, eventually, message, open, pick, quickPickItems, until, webview } from './support';

describe('history', () => {
  const serve = useServer();
  const echo = (request) => answering(`Warmth ${request.body.temperature}`)(request);

  async function runAt(...temperatures) {
    const editor = await open('a.chat.json', { ...CHAT, temperature: 0 });
    let page;
    for (const temperature of temperatures) {
      const whole = new vscode.Range(0, 0, editor.document.lineCount, 0);
      await editor.edit((edit) => edit.replace(whole, JSON.stringify({ ...CHAT, temperature })));
      await command('run');
      page = await webview('.run');
      await reads(page, '.body', `Warmth ${temperature}`);
      await ended(page);
    }
    return page;
  }

  it('reopens an earlier run, and keeps nothing in the workspace', async () => {
    await serve(echo);
    const page = await runAt(0, 1);
    await click(page, 'Show history');
    assert.deepEqual(
      (await quickPickItems()).map((item) => /Warmth \d/.exec(item)[0]),
      ['Warmth 1', 'Warmth 0'],
    );
    await pick('Warmth 0');
    await reads(page, '.body', 'Warmth 0');
    assert.match(await page.innerText('.past'), /^Earlier run/);
    assert.equal((await vscode.workspace.findFiles('**/*')).length, 2);
  });

  const parts = {
    Answers: [/^Warmth 0\n$/, /^Warmth 1\n$/],
    Requests: [/\n {2}"temperature": 0/, /\n {2}"temperature": 1/],
  };
  for (const [part, [earlier, later]] of Object.entries(parts)) {
    it(`diffs the ${part.toLowerCase()} of two runs, the earlier on the left`, async () => {
      await serve(echo);
      await runAt(0, 1);
      const done = command('diffRuns');
      await pick('Warmth 1');
      await eventually(async () => (await quickPickItems()).length === 1);
      await pick('Warmth 0');
      await pick(part);
      await done;
      const { input } = await until(() =>
        vscode.window.tabGroups.all
          .flatMap(({ tabs }) => tabs)
          .find((tab) => tab.input instanceof vscode.TabInputTextDiff),
      );
      assert.match((await vscode.workspace.openTextDocument(input.original)).getText(), earlier);
      assert.match((await vscode.workspace.openTextDocument(input.modified)).getText(), later);
    });
  }

  it('can be cleared', async () => {
    await serve(echo);
    await runAt(0);
    const done = command('clearHistory');
    await pick('This file');
    await done;
    await command('showResult');
    await message('a.chat.json has no runs in history.');
  });

  const settings = {
    enabled: [false, 'History is turned off.'],
    maxMegabytes: [0.0001, 'This run was not kept in history'],
  };
  for (const [name, [value, words]] of Object.entries(settings)) {
    it(`keeps nothing with llmreq.history.${name} at ${value}`, async () => {
      await serve(echo);
      await configure(`llmreq.history.${name}`, value);
      try {
        await runAt(0);
        await command('showHistory');
        await message('has no runs in history.');
        await message(words);
      } finally {
        await configure(`llmreq.history.${name}`, undefined);
      }
    });
  }
});
