import assert from 'node:assert/strict';
import { llmreq, scratch } from '../support/cli';

const cwd = scratch({
  'a.responses.json': { model: 'gpt-6-luna', input: 'Hi' },
  'local.responses.json': { model: 'qwen3', input: 'Hi' },
});

describe('llmreq export', () => {
  it("prints curl by default, with the key's variable and not its value", async () => {
    const { stdout } = await llmreq(['export', 'a.responses.json'], { cwd, env: { OPENAI_API_KEY: 'the-value' } });
    assert.equal(
      stdout,
      `curl https://api.openai.com/v1/responses \\
  --fail-with-body \\
  -H 'Content-Type: application/json' \\
  -H "Authorization: Bearer $OPENAI_API_KEY" \\
  --data-binary @- <<'JSON'
{
  "model": "gpt-6-luna",
  "input": "Hi"
}
JSON
`,
    );
  });

  it('guesses no host, and takes one from a flag', async () => {
    const args = ['export', 'local.responses.json', '--as', 'python'];
    assert.equal((await llmreq(args, { cwd })).code, 2);
    const { stdout } = await llmreq([...args, '--endpoint', 'ollama'], { cwd });
    assert.match(stdout, /base_url="http:\/\/localhost:11434\/v1",\n.*LLMREQ_KEY_LOCALHOST_11434/);
  });
});
