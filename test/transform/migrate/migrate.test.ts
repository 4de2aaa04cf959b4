import assert from 'node:assert/strict';
import { migrated } from './support';

const messages = [{ role: 'user', content: 'Hi' }];
const old = { model: 'gpt-4o', messages, temperature: 0.2, max_tokens: 100, stop: 'x' };
const tools = [{ type: 'function', function: { name: 'f', parameters: { type: 'object', properties: {} } } }];
const luna = { model: 'gpt-6-luna' };

describe('migrateRequest', () => {
  it('fits the body to a new model, and has nothing to do a second time', () => {
    const { body, report, text } = migrated('chat', old, luna);
    assert.deepEqual(body, {
      ...luna,
      messages,
      temperature: 0.2,
      max_completion_tokens: 100,
      reasoning_effort: 'none',
    });
    assert.match(report, /stop/);
    assert.equal(migrated('chat', text, luna), undefined);
  });

  it('says when the request has to move, and does both in one step', () => {
    const source = { model: 'gpt-4o', messages, tools };
    assert.throws(() => migrated('chat', source, { model: 'gpt-6.2-sol' }), /--to responses/);
    const goal = { model: 'gpt-6.2-sol', to: 'responses' };
    const { body, path, errors, text } = migrated('chat', source, goal);
    assert.deepEqual([body.model, body.tools[0].name, errors], ['gpt-6.2-sol', 'f', []]);
    assert.match(path, /a\.responses\.jsonc$/);
    assert.equal(migrated('responses', text, goal), undefined);
  });

  it('adds no effort that the new model may refuse', () => {
    const source = { model: 'gpt-4.1', messages: [{ role: 'user', content: 'Hi' }] };
    assert.deepEqual(migrated('chat', source, { model: 'mistral-large-latest' }).body, {
      ...source,
      model: 'mistral-large-latest',
    });
  });

  it('passes on an error that the source had, and refuses to bring one', () => {
    const retired = { model: 'gpt-4', messages };
    assert.match(migrated('chat', retired, { to: 'responses' }).errors.join(), /retired-model/);
    assert.throws(() => migrated('chat', retired, { model: 'gpt-4-turbo' }), /would be refused.*retired-model/);
  });

  it('sees what else is wrong with a model that has shut down', () => {
    assert.throws(
      () => migrated('chat', { model: 'o1-mini', messages }, { to: 'responses' }),
      /not with \/responses\. \(wrong-endpoint\) Switch the model in the same step \(--model\)\.$/,
    );
  });

  it('fixes an error that it would bring, where that keeps the meaning, and no other', () => {
    const developer = { role: 'developer', content: 'Be brief.' };
    const source = { model: 'gpt-4o', messages: [developer, developer, ...messages], temperature: '1' };
    const { body, notes, errors } = migrated('chat', source, { model: 'deepseek-flash' });
    assert.deepEqual(
      body.messages.map(({ role }) => role),
      ['system', 'system', 'user'],
    );
    assert.deepEqual(
      notes.filter((note) => note.startsWith('Fixed')),
      ['Fixed: DeepSeek refuses the role "developer". Use "system". (Set "role" to "system")'],
    );
    assert.deepEqual([body.temperature, errors.length], ['1', 1]);
  });

  it('reports a warning that it brings, once, and none that the source had', () => {
    const source = { model: 'gpt-4o', messages };
    assert.match(
      migrated('chat', source, { model: 'gpt-6-lunna' }).report,
      /Now a warning: .*Did you mean "gpt-6-luna"/,
    );
    assert.match(migrated('chat', source, { model: 'gpt-4.1' }).report, /Now a warning: gpt-4.1 shuts down/);
    assert.doesNotMatch(migrated('chat', source, { to: 'responses' }).report, /warning/);
    const { report } = migrated('chat', { model: 'qwen3', messages, top_k: 3 }, { model: 'deepseek-flash' });
    assert.equal(report.match(/top_k/g).length, 1);
  });

  it('says what was made for the old model alone', () => {
    const biased = { model: 'gpt-4', messages, logit_bias: { 9642: 100 } };
    assert.match(migrated('chat', biased, luna).report, /"logit_bias" holds token ids for gpt-4, which may/);
    assert.doesNotMatch(migrated('chat', biased, { ...luna, to: 'responses' }).report, /token ids/);
    assert.match(
      migrated('completion', { model: 'a', prompt: [1, 2] }, { model: 'b' }).report,
      /"prompt" holds token ids/,
    );
    assert.match(migrated('chat', { model: 'ft:gpt-4o:acme::1', messages }, luna).report, /has none of its training/);
  });

  it('names only those places that a file is known to go to', () => {
    assert.equal(migrated('chat', { model: 'qwen3', messages }, luna).notes[0], 'With this model it goes to OpenAI.');
    assert.equal(
      migrated('chat', { ...luna, messages }, { model: 'qwen3' }).notes[0],
      'With this model it needs an endpoint to be named. Before, it went to OpenAI.',
    );
  });

  it('leaves alone what is broken or is no request', () => {
    assert.throws(() => migrated('chat', '{\n"model": }', luna), /Line 2/);
    assert.throws(() => migrated('chat', '{"model": "a", "model": "b"}', luna), /set twice/);
    assert.throws(() => migrated('chat', { name: 'a-package' }, luna), /not a request/);
  });

  it('says when the new model takes the prompt elsewhere', () => {
    const { body, report } = migrated(
      'chat',
      { model: 'deepseek-flash', messages, thinking: { type: 'disabled' } },
      luna,
    );
    assert.deepEqual(body, { ...luna, messages, reasoning_effort: 'none' });
    assert.match(report, /goes to OpenAI\. Before, it went to DeepSeek/);
  });

  it("does not give a vendor's model to a file that is routed to a local server", () => {
    const config = { routes: [{ files: '*', endpoint: 'ollama' }] };
    assert.throws(() => migrated('chat', { model: 'qwen3', messages }, luna, { config }), /It goes to Ollama/);
  });

  it('does not rename a file out of its route', () => {
    const config = { routes: [{ files: '*.chat.jsonc', endpoint: 'ollama' }] };
    assert.throws(() => migrated('chat', old, { to: 'responses' }, { config }), /would go to another endpoint/);
  });

  it('gives a suffix to a file whose kind came from a route', () => {
    const { path, report } = migrated('chat', old, { to: 'responses' }, { name: 'a.request.json' });
    assert.match(path, /a\.request\.responses\.json$/);
    assert.match(report, /Its name now says its kind/);
  });
});
