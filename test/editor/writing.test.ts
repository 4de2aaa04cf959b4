import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { BODIES, execute, jsonServiceReady, ownDiagnostics, positionOf, rulesAt } from './requests';
import { eventually, freshWorkspace, open, screenshot, until, workbench } from './support';

const labelOf = ({ label }) => label.label ?? label;

/** Every diagnostic, ours and the JSON service's, once the service is known to have validated the text as it is. */
async function settledDiagnostics(editor) {
  const { document } = editor;
  const fromService = () =>
    vscode.languages.getDiagnostics(document.uri).some(({ source }) => source?.startsWith('json'));
  const end = document.positionAt(Infinity);
  await jsonServiceReady(document);
  await editor.edit((edit) => edit.insert(end, ' @'));
  await eventually(fromService);
  await editor.edit((edit) => edit.delete(new vscode.Range(end, end.translate(0, 2))));
  await eventually(
    () => !vscode.languages.getDiagnostics(document.uri).some(({ message }) => /end of file/i.test(message)),
  );
  await until(() => ownDiagnostics(document.uri).length);
  return vscode.languages.getDiagnostics(document.uri);
}

describe('writing a request', () => {
  beforeEach(() => freshWorkspace());

  const OWN_FIELD = { chat: 'response_format', completion: 'best_of', responses: 'previous_response_id' };
  for (const [kind, body] of Object.entries(BODIES)) {
    it(`completes the fields of a ${kind} file`, async () => {
      const { document } = await open(`a.${kind}.json`, '{ "model": "m",  }');
      await eventually(async () => {
        const { items } = await execute(
          'vscode.executeCompletionItemProvider',
          document.uri,
          new vscode.Position(0, 16),
        );
        assert.deepEqual(
          Object.values(OWN_FIELD).filter((field) => items.map(labelOf).includes(field)),
          [OWN_FIELD[kind]],
        );
      });
    });

    it(`explains a field of a ${kind} file on hover`, async () => {
      const { document } = await open(`a.${kind}.json`, { ...body, temperature: 1 });
      const hovers = () => execute('vscode.executeHoverProvider', document.uri, positionOf(document, 'temperature', 1));
      await eventually(async () => assert.match((await hovers())[0].contents[0].value, /top\\?_p/));
    });

    it(`underlines one mistake in a ${kind} file once`, async () => {
      const wrong =
        kind === 'completion' ? { ...body, echo: 'usr' } : JSON.parse(JSON.stringify(body).replace('"user"', '"usr"'));
      const editor = await open(`a.${kind}.json`, wrong);
      const diagnostics = await settledDiagnostics(editor);
      assert.deepEqual(
        diagnostics.map(({ range, source }) => [editor.document.getText(range), source]),
        [['"usr"', 'llmreq']],
      );
      assert.match(diagnostics[0].message, kind === 'completion' ? /true or false/ : /did you mean "user"/i);
    });
  }

  it('underlines a comment in .json once, and lets .jsonc have comments and trailing commas', async () => {
    const text = '{\n  // why\n  "model": "gpt-6-luna",\n  "input": "Hi"';
    const rules = async (name, content) =>
      (await settledDiagnostics(await open(name, content))).map(({ code }) => code.value);
    assert.deepEqual(await rules('a.responses.json', `${text}\n}`), ['jsonc-syntax']);
    assert.deepEqual(await rules('a.responses.jsonc', `${text},\n  "store": 1,\n}`), ['wrong-type']);
  });

  it('follows the typing, through half-typed text, without saving', async () => {
    const { document } = await open('a.chat.json', '');
    await eventually(() => assert.deepEqual(rulesAt(document.uri), ['syntax']));
    await workbench().keyboard.insertText(
      '{"model": "gpt-6-luna", "messages": [{"role": "user", "content": "Hi"}], "temprature": 1}',
    );
    await eventually(() => assert.deepEqual(rulesAt(document.uri), ['unknown-field']));
  });

  it('shows completion on screen', async () => {
    const editor = await open(
      'a.chat.json',
      '{\n  "model": "gpt-6-luna",\n  "messages": [\n    { "role": "usr", "content": "Hi" }\n  ],\n  \n}',
    );
    await jsonServiceReady(editor.document);
    editor.selection = new vscode.Selection(5, 2, 5, 2);
    await workbench().getByText('Ln 6, Col 3').waitFor();
    await workbench().keyboard.type('"res');
    await workbench().locator('.suggest-widget').getByText('response_format').waitFor();
    await screenshot('completion');
  });

  it('leaves other JSON files alone', async () => {
    const others = [await open('a.response.json', { role: 'usr' }), await open('chat.json', { role: 'usr' })];
    const { document } = await open('a.chat.json', {});
    await until(() => ownDiagnostics(document.uri).length);
    for (const { uri } of others.map((editor) => editor.document)) {
      assert.deepEqual(vscode.languages.getDiagnostics(uri), []);
      assert.deepEqual(await execute('vscode.executeCodeLensProvider', uri), []);
    }
  });
});
