import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { BODIES, execute, ownDiagnostics, rulesAt } from './requests';
import { configure, eventually, freshWorkspace, open, screenshot, until, webview, workbench, write } from './support';

const capped =
  '{\r\n\t// cheap\r\n\t"model": "gpt-6-luna",\r\n\t"max_tokens": 50, // cap\r\n\t"stop": "x",\r\n\t"messages": [{"role":"user","content":"Hi"}]\r\n}';
const misspelt = { ...BODIES.chat, temprature: 1 };

describe('fixing requests', () => {
  beforeEach(() => freshWorkspace());

  it('offers a quick fix that keeps formatting and comments', async () => {
    const { document } = await open('a.chat.jsonc', capped);
    const [{ range }] = await until(() => ownDiagnostics(document.uri).length && ownDiagnostics(document.uri));
    const actions = await execute('vscode.executeCodeActionProvider', document.uri, range, 'quickfix');
    await vscode.workspace.applyEdit(actions.find(({ isPreferred }) => isPreferred).edit);
    assert.equal(document.getText(), capped.replace('max_tokens', 'max_completion_tokens'));
  });

  it('applies only what keeps the meaning on save', async () => {
    await configure('editor.codeActionsOnSave', { 'source.fixAll': 'explicit' });
    const editor = await open('a.chat.jsonc', capped);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), ' '));
    await execute('workbench.action.files.save');
    await configure('editor.codeActionsOnSave', undefined);
    assert.equal(editor.document.getText(), ` ${capped.replace('max_tokens', 'max_completion_tokens')}`);
  });

  it('fixes a routed file on save only if it has the shape of its kind', async () => {
    write('llmreq.json', { routes: [{ files: '*.raw.json', kind: 'chat' }] });
    await configure('editor.codeActionsOnSave', { 'source.fixAll': 'explicit' });
    const saved = async (name, body) => {
      const editor = await open(name, body);
      await until(() => ownDiagnostics(editor.document.uri).length);
      await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), ' '));
      await execute('workbench.action.files.save');
      return JSON.parse(editor.document.getText());
    };
    const build = { name: 'x', input: 'src/main.js', engine: 'node' };
    const chat = { model: 'gpt-6-luna', messages: [{ role: 'user', content: 'Hi' }] };
    const results = [await saved('a.raw.json', build), await saved('b.raw.json', { ...chat, max_tokens: 5 })];
    await configure('editor.codeActionsOnSave', undefined);
    assert.deepEqual(results, [build, { ...chat, max_completion_tokens: 5 }]);
  });

  it("opens a rule's page from its code", async () => {
    await open('a.chat.json', misspelt);
    await execute('workbench.actions.view.problems');
    await workbench().getByRole('tree').getByText('unknown-field').click();
    assert.equal(await (await webview('h1')).locator('h1').innerText(), 'unknown-field');
    await screenshot('rule-page');
  });

  it('lints again when llmreq.json is saved, and underlines its faults', async () => {
    const config = await open('llmreq.json', {});
    const { uri } = (await open('a.chat.json', misspelt)).document;
    const save = async (text) => {
      const edit = new vscode.WorkspaceEdit();
      edit.replace(config.document.uri, new vscode.Range(0, 0, 9, 0), text);
      await vscode.workspace.applyEdit(edit);
      await config.document.save();
    };
    await eventually(() => assert.deepEqual(rulesAt(uri), ['unknown-field']));
    await save('{ "rules": { "unknown-field": "off" } }');
    await eventually(() => assert.deepEqual(rulesAt(uri), []));
    await save('{ "rules": { "unknown-feild": "off" } }');
    await eventually(() =>
      assert.match(ownDiagnostics(config.document.uri)[0].message, /Did you mean "unknown-field"/),
    );
    await eventually(() => assert.match(ownDiagnostics(uri)[0].message, /llmreq\.json has an error/));
  });

  it('fills the Problems panel for files that are not open, and keeps it true', async () => {
    write('.gitignore', 'out');
    write('llmreq.json', { routes: [{ files: '*.raw.json', kind: 'chat' }] });
    const [plain, routed, ignored] = ['a.chat.json', 'b.raw.json', 'out/c.chat.json'].map((name) =>
      write(name, misspelt),
    );
    const wide = write('d.chat.json', Buffer.from('\uFEFF{}', 'utf16le'));
    await execute('llmreq.lintWorkspace');
    await eventually(() =>
      assert.deepEqual([plain, routed, ignored, wide].map(rulesAt), [
        ['unknown-field'],
        ['unknown-field'],
        [],
        ['unreadable'],
      ]),
    );

    write('a.chat.json', BODIES.chat);
    await eventually(() => assert.deepEqual(rulesAt(plain), []));
    // Only now, since the watcher says nothing of a file that comes and goes between two of its reports.
    rmSync(routed.fsPath);
    await eventually(() => assert.deepEqual(rulesAt(routed), []));
  });
});
