import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { execute } from './requests';
import { eventually, freshWorkspace, open, pick, workbench, write } from './support';

const CHAT = { model: 'gpt-4o', messages: [{ role: 'user', content: 'Hi' }] };
const PARIS = { properties: { text: { pattern: 'Paris' } } };

const rulesIn = ({ document }) =>
  vscode.languages.getDiagnostics(document.uri).flatMap(({ source, code }) => (source === 'llmreq' ? code.value : []));

describe('expectation files', () => {
  let folder;
  beforeEach(async () => (folder = await freshWorkspace()));

  it('are underlined for a mistake, and for having no request', async () => {
    write('a.chat.json', CHAT);
    write('a.expect.json', { properties: { txet: { pattern: 'Paris' } } });
    write('b.expect.json', PARIS);
    const misspelt = await open('a.expect.json');
    await eventually(() => assert.deepEqual(rulesIn(misspelt), ['invalid-expectation']));
    const unused = await open('b.expect.json');
    await eventually(() => assert.deepEqual(rulesIn(unused), ['unused-expectation']));
  });

  it('survive a migration, also where a route takes every JSON file', async () => {
    write('llmreq.json', { routes: [{ files: '*.json', kind: 'chat' }] });
    write('a.json', CHAT);
    write('b.chat.json', CHAT);
    for (const name of 'ab') write(`${name}.expect.json`, PARIS);
    const done = execute('llmreq.migrate', vscode.Uri.file(folder));
    await pick(/^Convert to Responses(?! and)/);
    await workbench().locator('.statusbar').getByText('Apply Migration').click();
    await done;
    assert.deepEqual(readdirSync(folder).sort(), [
      'a.expect.json',
      'a.responses.json',
      'b.expect.json',
      'b.responses.json',
      'llmreq.json',
    ]);
    assert.deepEqual(JSON.parse(readFileSync(join(folder, 'a.expect.json'), 'utf8')), PARIS);
  });
});
