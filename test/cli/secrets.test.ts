import assert from 'node:assert/strict';
import { llmreq, scratch } from '../support/cli';
import { json, startServer } from '../support/server';

const SECRETS = { sdk: 'open-sesame', mcp: 't1d3-7Hq2Lm9Xw4Rb', header: 'letmein99' };
const LEAK = new RegExp(Object.values(SECRETS).join('|'));

const mcp = { type: 'mcp', server_label: 'tides', server_url: 'https://example.com/mcp' };
const parameters = { type: 'object', properties: { api_key: { type: 'string', description: 'Shown as it is' } } };
const request = {
  model: 'm',
  input: 'Hi',
  api_key: SECRETS.sdk,
  temperature: 'hot',
  tools: [
    { ...mcp, authorization: SECRETS.mcp, typo: 1, headers: { 'X-Api-Key': SECRETS.header } },
    { type: 'function', name: 'sign_in', strict: false, parameters },
  ],
};
// On one line, so that each secret lies in the frame of some other finding.
const files = { 'a.responses.json': JSON.stringify(request) };
const target = ['a.responses.json', '--base-url', 'https://llm.example.com/v1'];

async function printed(args, given = files) {
  const { stdout, stderr } = await llmreq(args, { cwd: scratch(given) });
  return stdout + stderr;
}

describe('a secret in a request', () => {
  for (const format of ['text', 'json', 'github', 'sarif']) {
    it(`is reported, and not repeated, by lint as ${format}`, async () => {
      const output = await printed(['lint', '--format', format]);
      assert.match(output, /This looks like a secret/);
      assert.doesNotMatch(output, LEAK);
    });
  }

  const variants = {
    'with pasted-key off': { ...files, 'llmreq.json': { rules: { 'pasted-key': 'off' } } },
    'in a file that does not parse': { 'a.responses.json': `{"api_key": "${SECRETS.sdk}" "model": "m"}` },
  };
  for (const [name, given] of Object.entries(variants)) {
    it(`is masked in lint's frames ${name}`, async () => {
      const output = await printed(['lint'], given);
      assert.match(output, /"api_key": ?"\*{11}"/);
      assert.doesNotMatch(output, LEAK);
    });
  }

  const commands = [
    ['run', '--dry-run'],
    ['run', '--dry-run', '--json'],
    ...['curl', 'python', 'node'].map((language) => ['export', '--as', language]),
  ];
  for (const command of commands) {
    it(`is masked by ${command.join(' ')}, unlike a schema's property`, async () => {
      const output = await printed([...command, ...target]);
      assert.match(output, /Shown as it is/);
      assert.doesNotMatch(output, LEAK);
    });
  }

  it('is masked when --set gives it, with no warning that it is in the file', async () => {
    const given = { 'a.responses.json': { model: 'm', input: 'Hi', tools: [{ ...mcp, authorization: '<token>' }] } };
    const output = await printed(
      ['run', ...target, '--dry-run', `--set=/tools/0/authorization="${SECRETS.mcp}"`],
      given,
    );
    assert.match(output, /"authorization": "\*{17}"/);
    assert.doesNotMatch(output, /pasted-key/);
  });

  const echoes = {
    reply: ({ body }) => json({ object: 'response', status: 'completed', output: [], tools: body.tools }),
    error: () => json({ error: { message: `The MCP server refused ${SECRETS.mcp}.` } }, 424),
  };
  for (const [name, script] of Object.entries(echoes)) {
    it(`is sent as written, and hidden in the server's ${name}`, async () => {
      const server = await startServer(script);
      try {
        const output = await printed(['run', 'a.responses.json', '--base-url', server.baseUrl, '--no-lint', '--json']);
        assert.deepEqual(server.requests[0].body.tools, request.tools);
        assert.match(output, /\[key hidden]/);
        assert.doesNotMatch(output, LEAK);
      } finally {
        await server.close();
      }
    });
  }
});
