import assert from 'node:assert/strict';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { date } from '../../data/models/sources.json';
import { BODIES, positionOf } from './requests';
import { eventually, freshWorkspace, open, screenshot, workbench, workspaceRoot, write } from './support';

const popup = () => workbench().locator('.hover-language-status');

/** The popup does not follow changes, so it is opened anew for each look. */
const shows = (check) =>
  eventually(async () => {
    await workbench().keyboard.press('Escape');
    await workbench().locator('[id="status.languageStatus"]').click({ timeout: 3000 });
    await popup().first().waitFor({ timeout: 3000 });
    check((await popup().allInnerTexts()).join('\n'));
  });

describe('the language status of a request', () => {
  beforeEach(() => freshWorkspace());

  it('follows the model as it is typed, and is absent in other JSON', async () => {
    const editor = await open('a.chat.json', BODIES.chat);
    await shows((text) => {
      assert.match(text, /"gpt-6-luna" at OpenAI.*Checked with/s);
      assert.ok(text.includes(`Model data from ${date}`));
    });
    await editor.edit((edit) => edit.insert(positionOf(editor.document, 'luna'), 'unheard-of-'));
    await shows((text) => assert.match(text, /at OpenAI.*The model's rules were skipped.*"like"/s));
    await screenshot('status-unknown-model');
    await open('other.json', {});
    await shows((text) => assert.doesNotMatch(text, /Model data|OpenAI/));
  });

  it('leads to llmreq.json for an unknown server, and follows it', async () => {
    await open('a.chat.json', { ...BODIES.chat, model: 'prod' });
    await shows((text) => assert.match(text, /"prod" at an unknown server.*Add a route/s));
    await screenshot('status-unknown-server');
    await popup().getByText('Create', { exact: true }).click();
    const config = join(workspaceRoot, 'llmreq.json');
    await eventually(() => assert.equal(vscode.window.activeTextEditor?.document.fileName, config));

    write(config, { routes: [{ files: '**', endpoint: 'openai' }], models: { prod: { like: 'gpt-6-luna' } } });
    await open('a.chat.json');
    await shows((text) => assert.match(text, /"prod" at OpenAI.*Checked with/s));
  });
});
