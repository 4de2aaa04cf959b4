import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, startLlmreq } from '../support/cli';
import { answering, gate, json, MODEL, startServer } from '../support/server';

const NAMES = ['a', 'b', 'c', 'd'];
const REQUESTS = Object.fromEntries(
  NAMES.map((content) => [`${content}.chat.json`, { model: MODEL, messages: [{ role: 'user', content }] }]),
);
const HANG = { steps: [' '], ending: 'hang' };

describe('llmreq test --out', () => {
  let server, cwd, replies, round;
  beforeEach(async () => {
    [cwd, round] = [scratch(REQUESTS), 0];
    server = await startServer((request) => {
      const { content } = request.body.messages[0];
      return replies[content] ?? answering(content + round)(request);
    });
  });
  afterEach(() => server.close());

  /** A request with no reply of its own is answered with its name and the number of the run. */
  function start(own = {}, args = ['--jobs', '1']) {
    [replies, round, server.requests.length] = [own, round + 1, 0];
    return startLlmreq(['test', '--base-url', server.baseUrl, '--out', 'out', '--retries', '0', ...args], { cwd });
  }
  async function stop(signal, atRequest, { child, done }) {
    await server.request(atRequest);
    child.kill(signal);
    return done;
  }
  const answersIn = (name) =>
    readFileSync(join(cwd, 'out', name), 'utf8')
      .split('\n')
      .flatMap((line) => (line && JSON.parse(line).response?.body.choices?.[0].message.content) || [])
      .join(' ');
  const saved = () => Object.fromEntries(readdirSync(join(cwd, 'out')).map((name) => [name, answersIn(name)]));

  it('replaces the replies of a run that had no more', async () => {
    await start({ b: json({}, 400) }).done;
    await start().done;
    assert.deepEqual(saved(), { 'replies.jsonl': 'a2 b2 c2 d2' });
  });

  it("keeps another model's answers to the same requests", async () => {
    await start().done;
    const choices = [{ index: 0, message: { role: 'assistant', content: 'other' }, finish_reason: 'stop' }];
    const fromOther = json({ object: 'chat.completion', model: 'gpt-6-sol', choices });
    await start(Object.fromEntries(NAMES.map((name) => [name, fromOther])), ['--model', 'gpt-6-sol']).done;
    assert.deepEqual(saved(), { 'replies-1.jsonl': 'a1 b1 c1 d1', 'replies.jsonl': 'other other other other' });
  });

  it('saves a stopped run beside an earlier one that has more', async () => {
    await start().done;
    const { stderr } = await stop('SIGINT', 1, start({ b: HANG }));
    assert.deepEqual(saved(), { 'replies.jsonl': 'a1 b1 c1 d1', 'replies-1.jsonl': 'a2' });
    assert.match(stderr, /still that of an earlier run.*replies-1\.jsonl/);
  });

  it('sets the earlier replies aside when a whole run lacks some of their answers', async () => {
    await start().done;
    await start({ b: json({}, 500) }).done;
    const { stderr } = await start({}, ['b.chat.json']).done;
    assert.deepEqual(saved(), {
      'replies.jsonl': 'b3',
      'replies-1.jsonl': 'a1 b1 c1 d1',
      'replies-2.jsonl': 'a2 c2 d2',
    });
    assert.match(stderr, /replies-2\.jsonl/);
  });

  it('has the answers behind a slow request after a kill, and after the next run', async () => {
    await stop('SIGKILL', 3, start({ a: HANG, d: HANG }, ['--jobs', '2']));
    assert.equal(answersIn('replies.jsonl.partial'), 'b1 c1');
    const { stderr } = await start().done;
    assert.deepEqual(saved(), { 'replies.jsonl': 'a2 b2 c2 d2', 'replies-1.jsonl': 'b1 c1' });
    assert.match(stderr, /replies-1\.jsonl/);
  });

  it('refuses a second run on the folder before it sends anything', async () => {
    const slow = gate();
    const first = start({ b: answering(slow, 'late')({ kind: 'chat', path: '' }) });
    await server.request(1);
    const { code, stderr } = await start().done;
    slow.open();
    assert.deepEqual([code, (await first.done).code, server.requests.length], [2, 0, 2]);
    assert.match(stderr, /is using out/);
    assert.deepEqual(saved(), { 'replies.jsonl': 'a1 late c2 d2' });
  });
});
