import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { ownDiagnostics } from './requests';
import { eventually, freshWorkspace, open, screenshot, workbench, write } from './support';

describe('model ids in source code', () => {
  beforeEach(() => freshWorkspace());

  it('are underlined and explained once discovery is on, in closed files too', async () => {
    const closed = write('.env.example', 'MODEL=gpt-4\n');
    const editor = await open('app.py', '# Not "gpt-3.5-turbo".\nreply = ask(model="gpt-4", temperature=0)\n');
    const { document } = editor;
    const place = new vscode.Position(1, 21);
    assert.deepEqual(await vscode.commands.executeCommand('vscode.executeHoverProvider', document.uri, place), []);
    const underlined = () => ownDiagnostics(document.uri).map(({ range }) => document.getText(range));
    assert.deepEqual(underlined(), []);

    write('llmreq.json', { discover: true });
    await eventually(() => assert.deepEqual(underlined(), ['gpt-4']));
    editor.selection = new vscode.Selection(place, place);
    await vscode.commands.executeCommand('editor.action.showHover');
    const hover = workbench().locator('.monaco-hover:visible').first();
    await eventually(async () => assert.match(await hover.innerText(), /gpt-4 at OpenAI[^]*Context window: 8,192/));
    await screenshot('model-id');

    await vscode.commands.executeCommand('llmreq.lintWorkspace');
    await eventually(() => assert.equal(ownDiagnostics(closed).length, 1));
  });

  it('are forgotten when a pipe takes the place of their file', async () => {
    write('llmreq.json', { discover: true });
    const closed = write('.env', 'MODEL=gpt-4\n');
    await vscode.commands.executeCommand('llmreq.lintWorkspace');
    await eventually(() => assert.equal(ownDiagnostics(closed).length, 1));

    // Password managers serve a .env file in this way.
    rmSync(closed.fsPath);
    if (process.platform !== 'win32') execFileSync('mkfifo', [closed.fsPath]);
    await eventually(() => assert.equal(ownDiagnostics(closed).length, 0));
  });
});
