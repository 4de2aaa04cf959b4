import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { answering, chunk, gate } from '../support/server';
import { CHAT, chatStream, command, ended, reads, run, useServer } from './panel-support';
import { execute, positionOf } from './requests';
import {
  clickButton,
  eventually,
  message,
  open,
  quickPickItems,
  rename,
  until,
  webview,
  workbench,
  write,
} from './support';

const echo = (request) => answering(request.body.messages[0].content)(request);
const asking = (content) => ({ ...CHAT, messages: [{ role: 'user', content }] });
const layout = () => vscode.window.tabGroups.all.map(({ activeTab }) => activeTab?.label);

describe('a request and the views that belong to it', () => {
  const serve = useServer();

  it('runs from an Edit as Text tab, with the text that is not saved yet', async () => {
    await serve(echo);
    const editor = await open('a.chat.json', asking('old'));
    const cursor = positionOf(editor.document, 'old');
    editor.selection = new vscode.Selection(cursor, cursor);
    await command('editAsText');
    const tab = await until(() => vscode.window.visibleTextEditors.find(({ viewColumn }) => viewColumn === 2));
    await tab.edit((edit) => edit.insert(new vscode.Position(0, 0), 'not '));
    await command('run');
    await reads(await webview('.run'), '.body', 'not old');
    assert.deepEqual(layout(), ['a.chat.json', 'a · user.md', 'Result: a.chat.json']);
  });

  it("runs a focused panel's own file, whichever is in sight", async () => {
    const server = await serve(echo);
    await ended(await run('a.chat.json', asking('A')));
    await open('b.chat.json', asking('B'));
    await execute('workbench.action.focusSecondEditorGroup');
    await eventually(() => vscode.window.activeTextEditor === undefined);
    await command('run');
    assert.equal((await server.request(1)).body.messages[0].content, 'A');
  });

  it('sends the mended text when Run Anyway is answered late', async () => {
    const server = await serve(echo);
    const editor = await open('a.chat.json', { ...CHAT, temperature: 'hot' });
    const running = command('run');
    await message('must be a number');
    const hot = new vscode.Range(positionOf(editor.document, '"hot"'), positionOf(editor.document, '"hot"', 5));
    await editor.edit((edit) => edit.replace(hot, '1'));
    await clickButton('Run Anyway');
    await running;
    assert.equal((await server.request()).body.temperature, 1);
  });

  it('takes its run, panel and history along when renamed', async () => {
    const rest = gate();
    await serve([chatStream([chunk({ content: 'First' })]), chatStream([chunk({ content: 'Second' }), rest])]);
    const page = await run('a.chat.json', CHAT);
    await ended(page);
    await command('run');
    await reads(page, '.body', 'Second');
    const renamed = await rename(vscode.window.activeTextEditor.document.uri, 'b.chat.json');
    await eventually(() => assert.deepEqual(layout(), ['b.chat.json', 'Result: b.chat.json']));
    await workbench().locator('.codelens-decoration').getByText('Stop').waitFor();
    rest.open();
    await ended(page);

    void command('showHistory', renamed);
    assert.match((await quickPickItems()).join(), /Second[^]*First/);
  });

  it('does not continue a converted file with an answer of its old kind', async () => {
    await serve(echo);
    await ended(await run('a.chat.json', CHAT));
    const renamed = await rename(vscode.window.activeTextEditor.document.uri, 'a.responses.json');
    write('a.responses.json', { model: CHAT.model, input: 'Hi' });
    await command('continue', renamed);
    await message('This answer is from when a.responses.json was a chat request.');
  });
});
