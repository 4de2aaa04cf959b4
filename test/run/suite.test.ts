import assert from 'node:assert/strict';
import { mostCostOf } from '../../src/run/estimate';
import { casesOf, fetchedResult, Planner, runCases, verdictOn } from '../../src/run/suite';
import { findFiles } from '../../src/workspace/find';
import { scratch } from '../support/cli';
import { answering, gate, MODEL, replyOf, startServer } from '../support/server';

const ask = (more = {}) => ({ model: MODEL, messages: [{ role: 'user', content: 'Hi' }], ...more });
const casesIn = (files) => findFiles([scratch(files)]).files.flatMap((file) => [...casesOf(file)]);
const copies = (count, body) =>
  casesIn(Object.fromEntries(Array.from({ length: count }, (_, n) => [`${100 + n}.chat.json`, body])));

describe('running many cases', () => {
  let server;
  afterEach(() => server.close());
  const run = (cases, options) =>
    runCases(cases, { proxy: 'environment', choice: { baseUrl: server.baseUrl }, ...options });

  for (const stream of [false, true]) {
    it(`reuses connections, ${stream ? 'with' : 'without'} streams`, async () => {
      server = await startServer();
      const statuses = [];
      await run(copies(30, ask({ stream })), { jobs: 2, onResult: ({ result }) => void statuses.push(result.status) });
      assert.deepEqual(statuses, Array(30).fill('passed'));
      // A stream's connection is free only a moment after its end marker.
      assert.ok(new Set(server.requests.map(({ clientPort }) => clientPort)).size <= (stream ? 6 : 2));
    });
  }

  it('keeps to its jobs, and reports in order while it notes each end at once', async () => {
    const first = gate();
    server = await startServer((request) => answering(...(request.body.seed ? [first] : []), 'Hi')(request));
    const cases = [...copies(1, ask({ seed: 1 })), ...copies(5, ask())];
    const [ended, reported] = [[], []];
    let [started, most] = [0, 0];
    await run(cases, {
      jobs: 2,
      onStart: () => (most = Math.max(most, (started += 1) - ended.length)),
      onFinish: ({ testCase }) => ended.push(cases.indexOf(testCase)) === 5 && first.open(),
      onResult: ({ testCase }) => void reported.push(cases.indexOf(testCase)),
    });
    assert.deepEqual([most, ended, reported], [2, [1, 2, 3, 4, 5, 0], [0, 1, 2, 3, 4, 5]]);
  });

  it('fails a Batch line with a misspelt URL, and skips one for another API', async () => {
    server = await startServer();
    const statuses = [];
    const fileOf = (url, body) => JSON.stringify({ custom_id: 'a', method: 'POST', url, body });
    const cases = casesIn({
      'a.batch.jsonl': fileOf('/v1/chat/completion', ask()),
      'b.batch.jsonl': fileOf('/v1/embeddings', { model: MODEL, input: 'Hi' }),
    });
    await run(cases, { onResult: ({ result }) => void statuses.push(result.status) });
    assert.deepEqual(statuses, ['failed', 'skipped']);
  });

  it('stops sending when a result cannot be saved', async () => {
    server = await startServer();
    await assert.rejects(
      run(copies(30, ask()), { jobs: 1, onResult: () => Promise.reject(new Error('Full')) }),
      /Full/,
    );
    assert.ok(server.requests.length <= 2);
  });
});

describe('a planned case', () => {
  const price = { input: 1e6, output: 2e6, tiers: { batch: { input: 0.5e6, output: 1e6 } } };
  const config = { models: { [MODEL]: { price, contextWindow: 10_000, maxOutput: 100 } } };
  const plan = (files) =>
    new Planner({ choice: { endpoint: 'vllm' }, skipLint: true }).plan(casesIn({ 'llmreq.json': config, ...files })[0]);

  it('gets its verdict from a fetched reply, at the price of the tier', async () => {
    const ready = await plan({ 'a.chat.json': ask(), 'a.expect.json': { properties: { text: { const: 'Hi' } } } });
    const verdict = async (status, body) => {
      const { problems, cost } = await verdictOn(
        ready,
        fetchedResult(ready.request, { status, body, serviceTier: 'batch' }),
      );
      return [problems[0]?.kind, cost];
    };
    assert.deepEqual(await verdict(200, replyOf('chat', 'Hi')), [undefined, 5.5]);
    assert.deepEqual(await verdict(200, replyOf('chat', 'Ho')), ['expectation', 5.5]);
    assert.deepEqual(await verdict(400, { error: { message: 'No.' } }), ['server', undefined]);
    assert.deepEqual(await verdict(200, {}), ['server', undefined]);
  });

  it('has a most that covers what the body does not show', async () => {
    const most = async (more) => {
      const { request } = await plan({ 'a.responses.json': { model: MODEL, input: 'Hi', ...more } });
      return [mostCostOf(request), Buffer.byteLength(request.body) + 500];
    };
    const [limited, bytes] = await most({ max_output_tokens: 20 });
    assert.equal(limited, bytes + 40);
    assert.equal((await most({ previous_response_id: 'resp_1' }))[0], 10_200);
    assert.equal((await most({ tools: [{ type: 'web_search' }] }))[0], 'noMaximum');
  });
});
