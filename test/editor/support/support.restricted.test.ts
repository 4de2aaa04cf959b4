import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { projectRoot } from '.';

describe('a launch in Restricted Mode', () => {
  it('has the installed extension, and no trust', () => {
    assert.equal(vscode.workspace.isTrusted, false);
    assert.ok(!vscode.extensions.getExtension('llmreq.llmreq')!.extensionPath.startsWith(projectRoot));
  });
});
