import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { command, ended } from './panel-support';
import { configure, freshWorkspace, liveModel, resize, setTheme, webview, workbench, write } from './support';
import { session } from './support/session';

const [WIDTH, HEIGHT] = [1220, 530];

const request = (model, question, last) =>
  `{\n  "model": "${model}",\n  "messages": [\n    { "role": "user", "content": "${question}" }\n  ],\n  ${last}\n}`;

/** The window below its title bar, at twice the size, so that it stays sharp on a dense screen. */
async function savePicture() {
  const { y } = await workbench().locator('.part.editor').boundingBox();
  const clip = { x: 0, y, width: WIDTH, height: HEIGHT - y, scale: 2 };
  const devTools = await workbench().context().newCDPSession(workbench());
  const { data } = await devTools.send('Page.captureScreenshot', { clip });
  writeFileSync(join(session.screenshots, 'readme.png'), data, 'base64');
}

// To renew media/screenshot.png, run this file and copy .cache/screenshots/readme.png over it.
describe("the README's picture", () => {
  before(() => freshWorkspace('prompts'));
  after(async () => {
    await freshWorkspace();
    await vscode.commands.executeCommand('workbench.action.editorLayoutSingle');
    await configure('breadcrumbs.enabled', undefined);
    await resize();
  });

  it("shows completion for one model, and a real model's answer", async () => {
    const { model, baseUrl } = liveModel();
    write('llmreq.json', {
      endpoints: { local: { provider: 'ollama', baseUrl } },
      routes: [{ models: model, endpoint: 'local' }],
    });
    const hosted = write('ask.chat.json', request('gpt-6-luna', 'Why is the sky blue?', ''));
    const local = write('hello.chat.json', request(model, 'What is a palindrome?', '"temperature": 0'));

    await setTheme('dark');
    await configure('breadcrumbs.enabled', false);
    await resize(WIDTH, HEIGHT);
    await vscode.commands.executeCommand('workbench.action.closeSidebar');
    await vscode.commands.executeCommand('workbench.action.closeAuxiliaryBar');
    // Loading the model would count towards the time of the first token.
    await fetch(`${baseUrl}/completions`, {
      method: 'POST',
      body: JSON.stringify({ model, prompt: 'Hi', max_tokens: 1 }),
    });
    await vscode.window.showTextDocument(local, { preview: false });
    await command('run');
    const panel = await webview('.run');
    await ended(panel);
    assert.match(await panel.innerText('.body'), /backward/);

    await vscode.commands.executeCommand('workbench.action.newGroupAbove');
    await vscode.window.showTextDocument(hosted, { preview: false, selection: new vscode.Range(5, 2, 5, 2) });
    await workbench().getByText('Run gpt-6-luna').waitFor();
    await workbench().keyboard.type('"max', { delay: 30 });
    await workbench().locator('.suggest-widget .deprecated').filter({ hasText: 'max_tokens' }).waitFor();
    await savePicture();
  });
});
