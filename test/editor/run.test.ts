import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { answering, chunk, DONE, gate, json, stream } from '../support/server';
import { BODIES, closeServers, execute, outputOf, serveAll } from './requests';
import {
  clickButton,
  configure,
  eventually,
  freshWorkspace,
  message,
  open,
  screenshot,
  until,
  workbench,
} from './support';

describe('running a request into the Output view', () => {
  before(() => configure('llmreq.results', 'output'));
  after(() => configure('llmreq.results', undefined));
  beforeEach(() => freshWorkspace());
  afterEach(closeServers);

  const shows = (name, pattern) => eventually(() => assert.match(outputOf(name), pattern));

  for (const [kind, body] of Object.entries(BODIES)) {
    it(`shows a ${kind} answer before its stream ends`, async () => {
      const rest = gate();
      await serveAll(answering('First', rest, ' and last.'));
      await open(`early.${kind}.json`, body);
      await execute('llmreq.run');
      await shows(`early.${kind}.json`, /First$/);
      rest.open();
      await shows(`early.${kind}.json`, /First and last\.\n[^]*(stop|completed).*5.*3/);
    });
  }

  it('shows reasoning, tool calls and every choice', async () => {
    const call = { index: 0, id: 'call_1', function: { name: 'get_time', arguments: '{"city":"Oslo"}' } };
    await serveAll(
      stream(
        chunk({ reasoning_content: 'Let me think.' }),
        chunk({ content: 'Second choice.' }, { index: 1, finish_reason: 'stop' }),
        chunk({ tool_calls: [call] }, { finish_reason: 'tool_calls' }),
        DONE,
      ),
    );
    await open('all.chat.json', { ...BODIES.chat, n: 2 });
    await execute('llmreq.run');
    await shows('all.chat.json', /Let me think\.[^]*get_time[^]*"Oslo"[^]*Second choice\.[^]*tool_calls/);
    await screenshot('output');
  });

  it('sends the text in the editor, saved or not', async () => {
    const server = await serveAll();
    const editor = await open('a.chat.json', BODIES.chat);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 1), '"seed": 9223372036854775807,'));
    await execute('llmreq.run');
    assert.match((await server.request()).text, /"seed": 9223372036854775807,/);
  });

  const ways = {
    'the CodeLens, which names the model and the host': (page, { port }) =>
      page.getByText(`Run gpt-6-luna on 127.0.0.1:${port}`).click(),
    'the editor title': (page) =>
      page.getByRole('toolbar', { name: 'Editor actions' }).getByRole('button', { name: /^Run/ }).click(),
    'the key binding': (page) => page.keyboard.press('ControlOrMeta+Alt+Enter'),
    'the palette': async (page) => {
      await execute('workbench.action.quickOpen', '>LLM Request: Run');
      await page.getByRole('option', { name: /^LLM Request: Run/ }).click();
    },
    'the Explorer menu': async (page) => {
      await execute('revealInExplorer');
      await page.getByRole('treeitem', { name: /way\.chat\.json/ }).click({ button: 'right' });
      await page.getByRole('menuitem', { name: /^Run(?! Tests)/ }).click({ delay: 300 });
    },
  };
  for (const [name, start] of Object.entries(ways)) {
    it(`starts from ${name}`, async () => {
      const server = await serveAll();
      await open('way.chat.json', BODIES.chat);
      await workbench().getByText(`on 127.0.0.1:${server.port}`).waitFor();
      await start(workbench(), server);
      assert.equal((await until(() => server.requests[0])).path, '/v1/chat/completions');
    });
  }

  it('closes the connection on Stop, and keeps what had come', async () => {
    const server = await serveAll({ ...stream(chunk({ content: 'So far' })), ending: 'hang' });
    await open('stop.chat.json', BODIES.chat);
    await execute('llmreq.run');
    await shows('stop.chat.json', /So far/);
    await workbench().getByRole('toolbar', { name: 'Editor actions' }).getByRole('button', { name: /^Stop/ }).click();
    await server.requests[0].closed;
    await shows('stop.chat.json', /So far\n[^]*(stopped|cancelled)/i);
  });

  it('holds back a file with errors until told to run anyway', async () => {
    const server = await serveAll();
    await open('a.chat.json', { ...BODIES.chat, temperature: 'hot' });
    const running = execute('llmreq.run');
    assert.match(await message('temperature'), /must be a number/);
    assert.equal(server.requests.length, 0);
    await clickButton('Run Anyway');
    await running;
    assert.equal((await server.request()).body.temperature, 'hot');
  });

  it('underlines the parameter that the server refuses, until the next edit', async () => {
    await serveAll(json({ error: { message: 'No such voice.', param: 'messages[0].content' } }, 400));
    const editor = await open('refused.chat.json', BODIES.chat);
    const diagnostics = () => vscode.languages.getDiagnostics(editor.document.uri);
    await execute('llmreq.run');
    await shows('refused.chat.json', /400[^]*No such voice\./);
    await eventually(() =>
      assert.deepEqual(
        diagnostics().map((one) => [editor.document.getText(one.range), one.message]),
        [['"Hi"', 'No such voice.']],
      ),
    );
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), ' '));
    await eventually(() => assert.deepEqual(diagnostics(), []));
  });
});
