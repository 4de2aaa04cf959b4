import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { afterRestart, beforeRestart, open } from '.';

describe('a launch that restarts', () => {
  beforeRestart(() => {
    it('writes a file', async () => {
      const { document } = await open('pid.txt', String(process.pid));
      assert.ok(vscode.workspace.getWorkspaceFolder(document.uri));
    });
  });

  afterRestart(() => {
    it('finds the file from a new process', async () => {
      const { document } = await open('pid.txt');
      assert.match(document.getText(), /^\d+$/);
      assert.notEqual(document.getText(), String(process.pid));
    });
  });
});
