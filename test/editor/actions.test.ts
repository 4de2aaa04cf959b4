import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import * as vscode from 'vscode';
import { BODIES, execute, ownDiagnostics, positionOf, rulesAt } from './requests';
import { eventually, freshWorkspace, message, open, screenshot, until, workbench } from './support';

const keys = () => workbench().keyboard;

async function moveTo(editor, text, shift = 0) {
  const position = positionOf(editor.document, text, shift);
  editor.selection = new vscode.Selection(position, position);
  await workbench()
    .getByText(`Ln ${position.line + 1}, Col ${position.character + 1}`)
    .waitFor();
}

/** Opens the menu of code actions at the cursor, and takes one by keyboard. */
async function choose(title, picture?) {
  const menu = workbench().locator('.action-widget');
  // The editor drops its request for actions if an underline arrives meanwhile.
  await eventually(async () => {
    await execute('editor.action.quickFix');
    await menu.getByText(title).waitFor({ timeout: 3000 });
  });
  await eventually(async () => {
    if ((await menu.locator('.focused').innerText()).includes(title)) return true;
    await keys().press('ArrowDown');
    return false;
  });
  if (picture) await screenshot(picture);
  await keys().press('Enter');
}

async function accept(label) {
  await workbench().locator('.suggest-widget .focused').getByText(label, { exact: true }).waitFor();
  await keys().press('Enter');
}

const formatOf = (schema, strict?) => ({
  ...BODIES.chat,
  response_format: { type: 'json_schema', json_schema: { name: 'book', strict, schema } },
});

describe('code actions', () => {
  let folder;
  beforeEach(async () => (folder = await freshWorkspace()));

  it('make a schema strict as one edit, and say what is left', async () => {
    const properties = { site: { type: 'string', format: 'uri' }, extra: { type: 'object' } };
    const editor = await open('a.chat.json', formatOf({ type: 'object', properties }));
    const { document } = editor;
    const before = document.getText();
    await moveTo(editor, '"properties"');
    await choose('Make this schema strict', 'strict-menu');
    assert.match(await message('One problem is left'), /Removed "format".*additionalProperties/s);
    await eventually(() => assert.deepEqual(rulesAt(document.uri), ['strict-object']));
    await screenshot('strict-result');
    await execute('undo');
    await eventually(() => assert.equal(document.getText(), before));
  });

  it('build a schema from an example', async () => {
    const editor = await open('a.chat.json', formatOf({ name: 'Dune', year: 1965, authors: ['Herbert'] }, true));
    await until(() => ownDiagnostics(editor.document.uri).length);
    await moveTo(editor, 'Dune');
    await choose('Build a schema from this example');
    await eventually(() => assert.match(editor.document.getText(), /"required": \["name", "year", "authors"\]/));
    await eventually(() => assert.deepEqual(rulesAt(editor.document.uri), []));
    await screenshot('schema-from-example');
  });

  it('convert to Responses through the preview of Migrate', async () => {
    const tools = [{ type: 'function', function: { name: 'now', parameters: { type: 'object', properties: {} } } }];
    const editor = await open('a.chat.json', { ...BODIES.chat, tools });
    const { message: said } = await until(() => ownDiagnostics(editor.document.uri)[0]);
    assert.match(said, /Responses takes both\. A quick fix converts the file\.$/);
    await moveTo(editor, '"tools"', 2);
    await choose('Convert to a Responses request', 'convert-menu');
    await workbench().locator('.statusbar').getByText('Apply Migration').click();
    await message('Migrated 1 file');
    assert.deepEqual(readdirSync(folder), ['a.responses.json']);
  });
});

describe('writing llmreq.json', () => {
  beforeEach(() => freshWorkspace());

  it('begins with a starter', async () => {
    const { document } = await open('llmreq.json', '');
    await eventually(async () => {
      await execute('editor.action.triggerSuggest');
      await workbench().locator('.suggest-widget').getByText('Your own server').waitFor({ timeout: 2000 });
    });
    await workbench().locator('.suggest-widget').getByText('Your own server').click();
    await eventually(() => document.getText().includes('baseUrl'));
    await keys().insertText('lab');
    await eventually(() => assert.deepEqual(JSON.parse(document.getText()).routes, [{ files: '**', endpoint: 'lab' }]));
    await eventually(() => assert.deepEqual(vscode.languages.getDiagnostics(document.uri), []));
  });

  it('has completion of names, and a quick fix for a misspelt one', async () => {
    const editor = await open('llmreq.json', {
      ignor: [],
      rules: {},
      routes: [{ endpoint: 'olama' }],
      models: { prod: { like: '' } },
    });
    await eventually(() => assert.equal(ownDiagnostics(editor.document.uri).length, 3));
    await moveTo(editor, '{}', 1);
    await keys().type('"retired');
    await workbench().locator('.suggest-widget').getByText('retired-model').waitFor();
    await screenshot('config-completion');
    await accept('retired-model');
    await accept('off');
    await keys().press('Escape');
    await moveTo(editor, '""', 1);
    await execute('editor.action.triggerSuggest');
    await workbench().locator('.suggest-widget').getByText('OpenAI').first().waitFor();
    await keys().type('gpt-6-lun');
    await accept('gpt-6-luna');
    await moveTo(editor, 'olama');
    await choose('Use "ollama"');
    await eventually(() =>
      assert.deepEqual(JSON.parse(editor.document.getText()), {
        ignor: [],
        rules: { 'retired-model': 'off' },
        routes: [{ endpoint: 'ollama' }],
        models: { prod: { like: 'gpt-6-luna' } },
      }),
    );
  });
});

describe('an ordinary paste', () => {
  beforeEach(() => freshWorkspace());

  const contentOf = ({ document }) => JSON.parse(document.getText()).messages[0].content;
  async function paste(text, name = 'a.chat.json') {
    const editor = await open(name, BODIES.chat);
    await moveTo(editor, 'Hi', 2);
    await vscode.env.clipboard.writeText(text);
    await keys().press('ControlOrMeta+V');
    return editor;
  }

  // The paste API came with 1.97.
  if (!vscode.version.startsWith('1.96.')) {
    it('escapes JSON of several lines into a string', async () => {
      const text = '{\n  "cost": "${1:5}",\n  "path": "C:\\\\a"\n}';
      const editor = await paste(text);
      await eventually(() => assert.equal(contentOf(editor), `Hi${text}`));
      await screenshot('paste-escaped');
    });
  }

  it('leaves escaped text, and other JSON files, alone', async () => {
    const editor = await paste('\\n\\"there\\"');
    await eventually(() => assert.equal(contentOf(editor), 'Hi\n"there"'));
    const { document } = await paste('"x"', 'other.json');
    await eventually(() => assert.match(document.getText(), /"Hi"x""/));
  });

  it('still repeats a line that was copied with nothing selected', async () => {
    const editor = await open('a.chat.json', BODIES.chat);
    await moveTo(editor, 'luna');
    await keys().press('ControlOrMeta+C');
    await keys().press('ControlOrMeta+V');
    await eventually(() => assert.match(editor.document.getText(), /^( {2}"model": "gpt-6-luna",\n){2}/m));
  });
});
