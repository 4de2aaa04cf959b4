import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { afterRestart, beforeRestart, open, until, workspaceRoot, write } from './support';

describe('Edit as Text across a restart', () => {
  const request = join(workspaceRoot, 'restart.chat.json');
  const chat = (...contents) => ({ messages: contents.map((content) => ({ role: 'user', content })) });

  beforeRestart(() => {
    it('opens a string', async () => {
      const editor = await open(request, chat('one'));
      const position = editor.document.positionAt(editor.document.getText().indexOf('one'));
      editor.selection = new vscode.Selection(position, position);
      await vscode.commands.executeCommand('llmreq.editAsText');
      const tab = await until(() => vscode.window.visibleTextEditors.find(({ viewColumn }) => viewColumn === 2));
      assert.equal(tab.document.getText(), 'one');
      write(join(workspaceRoot, 'tab.txt'), tab.document.uri.toString());
      // The window writes its storage every five seconds, and nothing says when it has.
      await sleep(6000);
      write(request, chat('zero', 'one'));
    });
  });

  afterRestart(() => {
    it('saves to the same string, though it has moved', async () => {
      const tab = await vscode.window.showTextDocument(
        vscode.Uri.parse(readFileSync(join(workspaceRoot, 'tab.txt'), 'utf8')),
      );
      await tab.edit((builder) => builder.insert(new vscode.Position(0, 0), 'n'));
      assert.ok(await tab.document.save());
      assert.deepEqual(JSON.parse(readFileSync(request, 'utf8')), chat('zero', 'none'));
    });
  });
});
