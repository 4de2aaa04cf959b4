import assert from 'node:assert/strict';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { afterRestart, beforeRestart, open, workspaceRoot } from '.';

describe('a launch that restarts', () => {
  const file = join(workspaceRoot, 'pid.txt');

  beforeRestart(() => {
    it('writes a file', async () => {
      const { document } = await open(file, String(process.pid));
      assert.ok(vscode.workspace.getWorkspaceFolder(document.uri));
    });
  });

  afterRestart(() => {
    it('finds the file from a new process', async () => {
      const { document } = await open(file);
      assert.match(document.getText(), /^\d+$/);
      assert.notEqual(document.getText(), String(process.pid));
    });
  });
});
