import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { answer, clickButton, eventually, freshWorkspace, message, open, pick, setTheme, webview, workbench } from '.';

describe('the test harness', () => {
  beforeEach(() => freshWorkspace());

  it('types into the editor that the API opened', async () => {
    const { document } = await open('note.txt', '');
    await workbench().keyboard.type('hello');
    await eventually(() => assert.equal(document.getText(), 'hello'));
  });

  it('answers quick picks, input boxes and dialogs', async () => {
    const picked = vscode.window.showQuickPick(['one', 'two']);
    await pick('two');
    assert.equal(await picked, 'two');

    const typed = vscode.window.showInputBox({ prompt: 'Name' });
    await answer('Ada', 'Name');
    assert.equal(await typed, 'Ada');

    for (const modal of [true, false]) {
      const chosen = vscode.window.showWarningMessage('Sure?', { modal }, 'Go on');
      await message('Sure?');
      await clickButton('Go on');
      assert.equal(await chosen, 'Go on');
    }
  });

  it('reaches into a webview, in any theme', async () => {
    vscode.window.createWebviewPanel('sample', 'Sample', vscode.ViewColumn.One).webview.html = '<h1>Inside</h1>';
    const frame = await webview('h1');
    assert.equal(await frame.getByRole('heading').innerText(), 'Inside');
    for (const theme of ['high-contrast', 'light', 'dark'] as const) {
      await setTheme(theme);
      await frame.locator(`body.vscode-${theme}`).waitFor();
    }
  });

  it('has a clipboard', async () => {
    await vscode.env.clipboard.writeText('copied');
    assert.equal(await vscode.env.clipboard.readText(), 'copied');
  });

  it("keeps the caller's keys and base URLs out of the editor", () => {
    const leaked = Object.keys(process.env).filter((name) => /API_KEY|BASE_URL|^LLMREQ_KEY_|_ENDPOINT$/.test(name));
    assert.deepEqual(leaked, []);
  });
});
