import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { llmreq, scratch, startLlmreq } from '../support/cli';

const { LLMREQ_LIVE_URL: baseUrl, LLMREQ_LIVE_MODEL: model } = process.env;
assert.ok(baseUrl && model, 'These tests need a model server. Run them with `npm run test:live`.');

const config = { endpoints: { live: { provider: 'ollama', baseUrl } }, routes: [{ files: '**', endpoint: 'live' }] };
const project = (kind, body) =>
  scratch({ 'llmreq.json': config, [`ask.${kind}.json`]: { model, temperature: 0, ...body } });

const QUESTION = 'What is the capital of France?';
const kinds = {
  chat: {
    ask: (content, limit) => ({ messages: [{ role: 'user', content }], max_tokens: limit }),
    answerOf: (reply) => reply.choices[0].message.content,
  },
  completion: {
    ask: (prompt, limit) => ({ prompt, max_tokens: limit }),
    answerOf: (reply) => reply.choices[0].text,
  },
  responses: {
    ask: (input, limit) => ({ input, max_output_tokens: limit }),
    answerOf: (reply) => reply.output[0].content[0].text,
  },
};

async function succeed(cwd, ...args) {
  const result = await llmreq(args, { cwd });
  assert.equal(result.code, 0, result.stderr + result.stdout);
  return result;
}

describe('the command line and a real model', function () {
  this.timeout(300_000);

  for (const [kind, { ask, answerOf }] of Object.entries(kinds)) {
    const file = `ask.${kind}.json`;

    for (const stream of [true, false]) {
      it(`answers a ${kind} request, ${stream ? 'streamed' : 'not streamed'}, as text and as JSON`, async () => {
        // A file with no stream key is streamed.
        const cwd = project(kind, { ...ask(QUESTION, 32), ...(stream ? {} : { stream }) });
        assert.match((await succeed(cwd, 'run', file)).stdout, /Paris/);

        const reply = JSON.parse((await succeed(cwd, 'run', file, '--json')).stdout);
        assert.match(answerOf(reply), /Paris/);
        assert.ok(reply.usage.total_tokens > 0);
      });
    }

    it(`prints a ${kind} answer while it is being written, and stops on Ctrl-C`, async () => {
      const cwd = project(kind, ask('Write a long story about a lighthouse.', 2000));
      const { child, done } = startLlmreq(['run', file], { cwd });
      await Promise.race([once(child.stdout, 'data'), done]);
      child.kill('SIGINT');
      const { code, stdout, stderr } = await done;
      assert.equal(code, 130, stderr);
      assert.match(stdout, /\w/);
    });
  }

  it('warns of an answer that the token limit cut off', async () => {
    const cwd = project('chat', kinds.chat.ask('Write a long story.', 4));
    assert.match((await succeed(cwd, 'run', 'ask.chat.json')).stderr, /limit/);
  });

  it("passes on the server's refusal", async () => {
    const cwd = project('chat', { ...kinds.chat.ask(QUESTION, 4), model: 'absent' });
    const { code, stderr } = await llmreq(['run', 'ask.chat.json'], { cwd });
    assert.equal(code, 1);
    assert.match(stderr, /model .absent. not found/);
  });

  it('runs a conversation that was converted to Responses, and back', async () => {
    const messages = [
      { role: 'system', content: 'Answer briefly.' },
      { role: 'user', content: 'My name is Ada.' },
      { role: 'assistant', content: 'Hello, Ada.' },
      { role: 'user', content: 'What is my name?' },
    ];
    const cwd = project('chat', { messages, max_tokens: 32 });
    for (const [from, to] of [
      ['chat', 'responses'],
      ['responses', 'chat'],
    ]) {
      await succeed(cwd, 'migrate', `ask.${from}.json`, '--to', to, '--write');
      assert.deepEqual(readdirSync(cwd).sort(), [`ask.${to}.json`, 'llmreq.json']);
      assert.match((await succeed(cwd, 'run', `ask.${to}.json`)).stdout, /Ada/);
    }
  });
});
