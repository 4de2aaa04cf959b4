import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { llmreq, scratch } from '../support/cli';
import { installPythonSdk, PYTHON } from '../support/python';

const { LLMREQ_LIVE_URL: baseUrl, LLMREQ_LIVE_MODEL: model } = process.env;
assert.ok(baseUrl && model, 'These tests need a model server. Run them with `npm run test:live`.');

const QUESTION = 'What is the capital of France?';
// Python sends this as an escape, and Node as it is.
const STOP = 'Zoë';

// The same three calls in each language.
const COMMANDS = {
  Node: [
    process.execPath,
    '-e',
    `const client = new (require(${JSON.stringify(require.resolve('openai'))}).OpenAI)();
    const [model, content, stop] = process.argv.slice(1);
    (async () => {
      const messages = [{ role: 'user', content }];
      let text = '';
      for await (const chunk of await client.chat.completions.create({ model, messages, max_tokens: 32, stop: [stop], temperature: 0, stream: true }))
        text += chunk.choices[0]?.delta.content ?? '';
      const response = await client.responses.create({ model, input: content, max_output_tokens: 32, temperature: 0 });
      console.log(JSON.stringify([text, response.output_text, (await client.models.list()).data.map(({ id }) => id).join()]));
    })();`,
  ],
  Python: [
    PYTHON,
    '-c',
    `import json, sys, openai
client = openai.OpenAI()
model, content, stop = sys.argv[1:]
messages = [{"role": "user", "content": content}]
stream = client.chat.completions.create(model=model, messages=messages, max_tokens=32, stop=[stop], temperature=0, stream=True)
text = "".join(chunk.choices[0].delta.content or "" for chunk in stream if chunk.choices)
response = client.responses.create(model=model, input=content, max_output_tokens=32, temperature=0)
print(json.dumps([text, response.output_text, ",".join(each.id for each in client.models.list())]))`,
  ],
};

describe('llmreq capture, the official SDKs and a real model', function () {
  this.timeout(300_000);
  before(installPythonSdk);

  const config = { endpoints: { live: { provider: 'ollama', baseUrl } }, routes: [{ files: '**', endpoint: 'live' }] };
  const cwd = scratch({ 'llmreq.json': config });
  const env = { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: 'ollama' };

  for (const [language, command] of Object.entries(COMMANDS)) {
    it(`relays and saves what the ${language} SDK sends, as files that run`, async () => {
      const args = ['capture', '--out', language, '--', ...command, model, QUESTION, STOP];
      const { code, stdout, stderr } = await llmreq(args, { cwd, env });
      assert.equal(code, 0, stderr + stdout);
      const [streamed, whole, models] = JSON.parse(stdout.split('\n')[0]);
      assert.match(streamed, /Paris/);
      assert.match(whole, /Paris/);
      assert.ok(models.includes(model));
      assert.match(stdout, /No problems in 2 files/);

      for (const name of readdirSync(join(cwd, language))) {
        if (name.endsWith('.chat.json')) assert.ok(readFileSync(join(cwd, language, name), 'utf8').includes(STOP));
        assert.match((await llmreq(['run', join(language, name)], { cwd })).stdout, /Paris/);
      }
    });
  }

  it('gives the same names to the requests of both', () => {
    assert.deepEqual(readdirSync(join(cwd, 'Python')), readdirSync(join(cwd, 'Node')));
  });
});
