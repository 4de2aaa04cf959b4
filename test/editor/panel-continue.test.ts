import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { answering, chunk } from '../support/server';
import {
  CHAT,
  chatStream,
  click,
  command,
  ended,
  QUESTION,
  reads,
  run,
  toolCall,
  useServer,
  WEATHER,
} from './panel-support';
import { clickButton, eventually, message, pick, screenshot, until, workbench } from './support';

/** Waits until Continue has selected this text in the editor. */
const selecting = (text) =>
  until(() => {
    const editor = vscode.window.activeTextEditor;
    return editor?.document.isDirty && editor.document.getText(editor.selection) === text && editor.document;
  });

describe('Continue', () => {
  const serve = useServer();

  it('adds the answer as one undoable edit, and typing replaces the next message', async () => {
    await serve(answering('Cold.'));
    const page = await run('a.chat.json', CHAT);
    const before = vscode.window.activeTextEditor.document.getText();
    await click(page, 'Continue');
    const document = await selecting('Go on.');
    const once = document.getText();
    await command('continue');
    assert.equal(document.getText(), once);
    await vscode.commands.executeCommand('undo');
    await eventually(() => assert.equal(document.getText(), before));

    await click(page, 'Continue');
    await selecting('Go on.');
    await workbench().keyboard.insertText('And Rome?');
    const messages = [QUESTION, { role: 'assistant', content: 'Cold.' }, { role: 'user', content: 'And Rome?' }];
    await eventually(() => assert.deepEqual(JSON.parse(document.getText()).messages, messages));
    assert.equal(vscode.window.activeTextEditor.viewColumn, vscode.ViewColumn.One);
  });

  const prompts = {
    'a.chat.json': CHAT,
    'a.responses.json': { model: 'test-model', instructions: 'Speak of Oslo.', input: 'Weather?' },
    'a.completion.json': { model: 'test-model', prompt: 'Oslo is ', max_tokens: 9 },
  };
  for (const [name, body] of Object.entries(prompts)) {
    it(`asks before it puts an answer under a rewritten prompt in ${name}`, async () => {
      await serve(answering('Cold.'));
      const page = await run(name, body);
      await ended(page);
      const editor = vscode.window.activeTextEditor;
      const { document } = editor;
      const rewritten = document.getText().replace('Oslo', 'Cairo');
      await editor.edit((edit) => edit.replace(new vscode.Range(0, 0, document.lineCount, 0), rewritten));
      await click(page, 'Continue');
      await message('has changed since this run');
      assert.equal(document.getText(), rewritten);
      await screenshot('continue-changed-prompt');
      await clickButton('Continue Anyway');
      await eventually(() => assert.match(document.getText(), /Cairo[^]*Cold\./));
    });
  }

  it('makes a round trip of a tool call, with the reasoning that DeepSeek wants back', async () => {
    const calling = [chunk({ reasoning_content: 'Look it up.' }), toolCall(0, 'call_1', '{"city":"Oslo"}')];
    const server = await serve(
      [chatStream(calling, 'tool_calls'), chatStream([chunk({ content: 'It snows.' })])],
      'deepseek',
    );
    const tools = [{ type: 'function', function: WEATHER }];
    const page = await run('a.chat.json', { ...CHAT, model: 'deepseek-flash', tools });
    await click(page, 'Continue');
    const document = await selecting('TODO: the result of get_weather');
    await workbench().keyboard.insertText('Snow');
    await eventually(() => document.getText().includes('"Snow"'));

    await command('run');
    await reads(page, '.body', 'It snows.');
    const call = { id: 'call_1', type: 'function', function: { name: 'get_weather', arguments: '{"city":"Oslo"}' } };
    assert.deepEqual(server.requests[1].body.messages.slice(1), [
      { role: 'assistant', content: null, reasoning_content: 'Look it up.', tool_calls: [call] },
      { role: 'tool', tool_call_id: 'call_1', content: 'Snow' },
    ]);
    assert.deepEqual(vscode.languages.getDiagnostics(document.uri), []);
  });

  it('goes from result to result with Tab, and warns of one that is left', async () => {
    const calls = ['Oslo', '$Rome}', 'Bern'].map((city, index) =>
      toolCall(index, `call_${index}`, JSON.stringify({ city })),
    );
    await serve(chatStream(calls, 'tool_calls'));
    const page = await run('a.chat.json', { ...CHAT, tools: [{ type: 'function', function: WEATHER }] });
    const before = vscode.window.activeTextEditor.document.getText();
    await click(page, 'Continue');
    const stub = 'TODO: the result of get_weather';
    const document = await selecting(stub);
    await vscode.commands.executeCommand('undo');
    await eventually(() => assert.equal(document.getText(), before));

    await click(page, 'Continue');
    await selecting(stub);
    for (const result of ['Snow', 'Sun']) {
      await workbench().keyboard.insertText(result);
      await workbench().keyboard.press('Tab');
    }
    await eventually(() => {
      const [, answer, ...results] = JSON.parse(document.getText()).messages;
      assert.deepEqual(
        results.map(({ content }) => content),
        ['Snow', 'Sun', stub],
      );
      assert.equal(answer.tool_calls[1].function.arguments, '{"city":"$Rome}"}');
      assert.deepEqual(
        vscode.languages.getDiagnostics(document.uri).map(({ code }) => code.value),
        ['unfilled-tool-result'],
      );
    });
    assert.match(document.getText(), /^ {6}"content": "Sun"$/m);
    await screenshot('continue-tab-stops');
  });

  it('offers previous_response_id where replies are stored', async () => {
    await serve(answering('Cold.'), 'openai');
    const page = await run('a.responses.json', { model: 'gpt-6-luna', input: 'Weather?' });
    await page.getByRole('button', { name: 'Continue by ID' }).waitFor();
    const done = command('continue');
    await pick('By ID');
    await done;
    assert.deepEqual(JSON.parse((await selecting('Go on.')).getText()), {
      model: 'gpt-6-luna',
      previous_response_id: 'reply-1',
      input: [{ role: 'user', content: 'Go on.' }],
    });
  });

  it('does not offer it elsewhere', async () => {
    await serve(answering('Cold.'), 'ollama');
    const page = await run('a.responses.json', { model: 'test-model', input: 'Weather?' });
    await reads(page, '.actions button:not(.copy, .expect)', 'Continue');
  });

  it("extends a completion's prompt, with the cursor at its end", async () => {
    await serve(answering(' two'));
    const page = await run('a.completion.json', { model: 'test-model', prompt: 'One', max_tokens: 9 });
    await ended(page);
    await command('continue');
    const { document, selection } = vscode.window.activeTextEditor;
    assert.match(document.getText().slice(0, document.offsetAt(selection.start)), /"prompt": "One two$/);
  });
});
