import assert from 'node:assert/strict';
import { mkdtempSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { CALL, eventsOfMessage, messageOf, text, THOUGHT } from '../support/messages';
import { stream } from '../support/server';
import { accept, press, quickFix, startField, type } from './keyboard';
import { inEveryLook, reads, useServer } from './panel-support';
import { execute, jsonServiceReady, ownDiagnostics, positionOf, rulesAt } from './requests';
import { eventually, open, paletteCommands, screenshot, until, webview, workbench, write } from './support';

const runButton = () => workbench().locator('.editor-actions').getByRole('button', { name: /^Run/ });
const lensesOf = ({ uri }) => execute('vscode.executeCodeLensProvider', uri);
const isClean = ({ uri }) => eventually(() => assert.deepEqual(vscode.languages.getDiagnostics(uri), []));

describe('a Messages request', () => {
  const serve = useServer();

  it('is written, run, continued with a tool result and run again, by keyboard and unsaved', async () => {
    const replies = [[THOUGHT, CALL], [text('It snows.')]].map((blocks) =>
      stream(...eventsOfMessage(messageOf(blocks))),
    );
    const server = await serve((request) => (request.body ? replies.shift() : { status: 404 }), 'anthropic');
    const { document } = await open('a.messages.json', '');
    await runButton().waitFor();
    await press('Control+Space');
    await accept('Messages request', 'messages-starter');
    await startField('"tools');
    await accept('tools');
    await accept('Tool', 'messages-tool');
    await type(CALL.name);
    await startField('"think');
    await accept('thinking');
    await accept('Thinking');
    await press('Escape', 'Escape', 'Control+Alt+Enter');

    const page = await webview('.run');
    await page.getByRole('button', { name: 'Continue', exact: true }).waitFor();
    await screenshot('messages-call');
    await press('F1');
    await type('LLM Request: Continue');
    await workbench().locator('.quick-input-list .focused', { hasText: 'Continue the Conversation' }).waitFor();
    await press('Enter');
    await until(() => document.getText(vscode.window.activeTextEditor?.selection).startsWith('TODO'));
    await type('Snow');
    await eventually(() => document.getText().includes('"Snow"'));
    await press('Control+Alt+Enter');
    await reads(page, '.body', 'It snows.');

    const { body } = server.requests.at(-1);
    assert.deepEqual([body.thinking, body.tools[0].name], [{ type: 'adaptive' }, CALL.name]);
    assert.deepEqual(body.messages.slice(1), [
      { role: 'assistant', content: [THOUGHT, CALL] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: CALL.id, content: 'Snow' }] },
    ]);
    assert.ok(document.isDirty);
    await isClean(document);
    await inEveryLook(page, 'messages');
  });

  it("has a quick fix for chat's form of a tool", async () => {
    const tool = { name: 'f', description: 'Finds.' };
    const schema = { type: 'object', properties: {} };
    const editor = await open('a.messages.json', {
      model: 'claude-opus-5-5',
      max_tokens: 4096,
      messages: [{ role: 'user', content: 'Hi' }],
      tools: [{ type: 'function', function: { ...tool, parameters: schema } }],
    });
    await eventually(() => assert.deepEqual(rulesAt(editor.document.uri), ['tool-shape']));
    await quickFix(editor.document, '"function": {', 'Move the fields out of');
    await eventually(() =>
      assert.deepEqual(JSON.parse(editor.document.getText()).tools, [{ ...tool, input_schema: schema }]),
    );
    await isClean(editor.document);
  });

  it("has Run and Migrate in the Explorer's menu before it is opened, where a catalogue has neither", async () => {
    const menuOf = async (name) => {
      await press('Escape');
      await execute('revealInExplorer', uris[name]);
      await workbench()
        .locator('.explorer-folders-view .focused', { hasText: name })
        .click({ button: 'right', timeout: 3000 });
      const items = workbench().locator('.monaco-menu .action-label');
      await items.getByText('Copy Path').waitFor({ timeout: 3000 });
      const labels = await items.allInnerTexts();
      await press('Escape');
      return labels.filter((label) => /^(Run|Migrate…)$/.test(label));
    };
    const request = { model: 'claude-opus-5-5', max_tokens: 9, messages: [{ role: 'user', content: 'Hi' }] };
    const uris = { de: write('de.messages.json', { save: 'Speichern' }), ask: write('ask.messages.json', request) };
    await eventually(async () => assert.deepEqual(await menuOf('ask'), ['Run', 'Migrate…']));
    await eventually(async () => assert.deepEqual(await menuOf('de'), []));
    write('ask.messages.json', { ask: 'Fragen' });
    await eventually(async () => assert.deepEqual(await menuOf('ask'), []));

    // Of a folder that another program brings, the editor reports only the folder.
    const outside = mkdtempSync(join(tmpdir(), 'llmreq-'));
    writeFileSync(join(outside, 'moved.messages.json'), JSON.stringify(request));
    uris.moved = vscode.Uri.joinPath(uris.ask, '../folder/moved.messages.json');
    renameSync(outside, dirname(uris.moved.fsPath));
    await eventually(async () => assert.deepEqual(await menuOf('moved'), ['Run', 'Migrate…']));
  });

  it('is not what nls.messages.json holds, until its text says so', async () => {
    const editor = await open('nls.messages.json', { model: 'Modell', messages: 'Nachrichten', save: 'Speichern' });
    const { document } = editor;
    await jsonServiceReady(document);
    const { items } = await execute('vscode.executeCompletionItemProvider', document.uri, positionOf(document, 'save'));
    // Plain words are the editor's own.
    assert.deepEqual(
      items.filter(({ kind }) => kind !== vscode.CompletionItemKind.Text),
      [],
    );
    assert.deepEqual(await lensesOf(document), []);
    assert.deepEqual(vscode.languages.getDiagnostics(document.uri), []);
    assert.ok(!(await paletteCommands()).includes('Run'));
    assert.equal(await runButton().count(), 0);
    await screenshot('messages-catalogue');

    await editor.edit((edit) =>
      edit.replace(new vscode.Range(0, 0, document.lineCount, 0), '{"model": "claude-opus-5-5"}'),
    );
    await runButton().waitFor();
    await eventually(async () => (await lensesOf(document)).length > 0 && ownDiagnostics(document.uri).length > 0);
    await execute('undo');
    await runButton().waitFor({ state: 'detached' });
    await isClean(document);
  });
});
