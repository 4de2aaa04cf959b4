import assert from 'node:assert/strict';
import { closeServers, serve } from '../run/support';
import { scratch, startLlmreq } from '../support/cli';
import { message, responseOf, SEARCH } from '../support/responses';
import { chunk, DONE, gate, json, stream } from '../support/server';

const schema = { type: 'object', properties: { city: { type: 'string' } } };
const FORMAT = { text: { format: { type: 'json_schema', name: 'place', schema } } };

async function start(script, body = {}, args = [], kind = 'responses') {
  const server = await serve(script);
  const cwd = scratch({ [`a.${kind}.json`]: { model: 'local', ...body } });
  const all = ['run', `a.${kind}.json`, '--base-url', server.baseUrl, '--no-lint', ...args];
  return { server, ...startLlmreq(all, { cwd }) };
}

const run = async (...args) => (await start(...args)).done;
const completed = (...output) => json(responseOf('completed', output));

describe('llmreq run and the answer', () => {
  afterEach(closeServers);

  it('exits 1 for a filtered answer, and prints what came', async () => {
    const script = stream(chunk({ content: 'So far' }, { finish_reason: 'content_filter' }), DONE);
    const { code, stdout, stderr } = await run(script, {}, [], 'chat');
    assert.deepEqual([code, stdout], [1, 'So far']);
    assert.match(stderr, /error: The answer was cut off by a content filter/);
  });

  it('keeps messages apart', async () => {
    const { stdout } = await run(completed(message('I will look.'), SEARCH, message('## Weather')));
    assert.equal(stdout, 'I will look.\n\n## Weather');
  });

  it('warns of an answer and a call that do not match their schemas', async () => {
    const call = { type: 'function_call', name: 'f', arguments: '{"city":1}' };
    const tools = [{ type: 'function', name: 'f', parameters: schema }];
    const { code, stderr } = await run(completed(message('{"city":7}'), call), { ...FORMAT, tools }, ['--json']);
    assert.equal(code, 0);
    assert.match(stderr, /warning: Answer: Does not match the schema\.\n {2}\/city must be string\n/);
    assert.match(stderr, /warning: Call to "f": Does not match the tool's parameters\.\n {2}\/city must be string\n/);
  });

  it('checks the last message, and warns that the output is then not one JSON value', async () => {
    const script = completed(message('I will look.'), message('{"city":"Oslo"}'));
    assert.doesNotMatch((await run(script, FORMAT, ['--json'])).stderr, /warning/);
    assert.match((await run(script, FORMAT)).stderr, /warning: The answer has 2 messages/);
  });

  it('does not warn of a tool that a stored prompt may define', async () => {
    const script = completed({ type: 'function_call', name: 'f', arguments: '{}' });
    assert.match((await run(script)).stderr, /no tool named "f"/);
    assert.doesNotMatch((await run(script, { prompt: { id: 'pmpt_1' } })).stderr, /warning/);
  });

  it('waits for a background response', async () => {
    const script = [json(responseOf('queued')), completed(message('Cold.'))];
    const { code, stdout, stderr } = await run(script, { background: true }, ['--json']);
    assert.deepEqual([code, JSON.parse(stdout).status], [0, 'completed']);
    assert.match(stderr, /^Waiting for background response resp_1: queued/);
  });

  for (const [signal, exitCode] of Object.entries({ SIGINT: 130, SIGTERM: 143, SIGHUP: 129 })) {
    it(`cancels a background response on ${signal}`, async function () {
      if (process.platform === 'win32') this.skip();
      const script = ({ path }) => json(responseOf(path.endsWith('/cancel') ? 'cancelled' : 'queued'));
      const { server, child, done } = await start(script, { background: true });
      await server.request(1);
      child.kill(signal);
      const { code, stderr } = await done;
      assert.deepEqual([code, server.requests.at(-1).path], [exitCode, '/v1/responses/resp_1/cancel']);
      assert.match(stderr, /resp_1 was cancelled on the server/);
    });
  }

  it('leaves before the server confirms on a second Ctrl-C', async function () {
    if (process.platform === 'win32') this.skip();
    const script = ({ path }) => (path.endsWith('/cancel') ? stream(gate()) : json(responseOf('queued')));
    const { server, child, done } = await start(script, { background: true });
    await server.request(1);
    child.kill('SIGINT');
    for (let at = 2; !(await server.request(at)).path.endsWith('/cancel');) at += 1;
    child.kill('SIGINT');
    const { code, stderr } = await done;
    assert.equal(code, 130);
    assert.doesNotMatch(stderr, /did not confirm/);
  });
});
