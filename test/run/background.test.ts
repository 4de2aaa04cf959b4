import assert from 'node:assert/strict';
import { eventsOfItems, message, responseOf } from '../support/responses';
import { gate, json, stream } from '../support/server';
import { closeServers, KEY, runAgainst, said, sendTo, serve } from './support';

const QUEUED = json(responseOf('queued'));
const CANCELLED = json(responseOf('cancelled'));
const COMPLETED = json(responseOf('completed', [message('Cold.')], { usage: { output_tokens: 2 } }));
const BUSY = json({ error: { message: 'Busy' } }, 503, { 'retry-after-ms': '1' });
/** As far as "Co". */
const BEGUN = eventsOfItems([message('Cold.')]).slice(0, 4);

const background = (body = {}, options = {}) => ({
  kind: 'responses',
  key: KEY,
  body: { background: true, ...body },
  options,
});
const asked = ({ requests }) => requests.map(({ method, path }) => `${method} ${decodeURIComponent(path)}`);
const statuses = (updates) => updates.filter(({ type }) => type === 'progress').map(({ status }) => status);

/** Stops the run as soon as it shows anything. */
function stopping(script) {
  const controller = new AbortController();
  return runAgainst(script, background({}, { signal: controller.signal, onUpdates: () => controller.abort() }));
}

describe('a background response', () => {
  afterEach(closeServers);

  it('is waited for, and what it holds on the way is told once', async () => {
    const growing = json(responseOf('in_progress', [message('Co')]));
    const { outcome, updates, usage, warnings, server } = await runAgainst([QUEUED, growing, COMPLETED], background());
    assert.deepEqual([outcome, said(updates), usage, warnings], ['completed', 'Cold.', { output: 2 }, []]);
    assert.deepEqual(statuses(updates), ['queued', 'in_progress']);
    assert.deepEqual(asked(server), ['POST /v1/responses', 'GET /v1/responses/resp_1', 'GET /v1/responses/resp_1']);
    assert.equal(server.requests[2].headers.authorization, `Bearer ${KEY}`);
  });

  it('is fetched with its include, less what a stored response cannot have', async () => {
    const include = ['web_search_call.results', 'reasoning.encrypted_content'];
    const query = async (body) =>
      asked((await runAgainst([QUEUED, COMPLETED], background(body))).server)[1].split('?')[1];
    assert.equal(await query({ include }), 'include[]=web_search_call.results');
    assert.match(await query({ include, store: false }), /&include\[\]=reasoning.encrypted_content$/);
  });

  it('is fetched when its stream breaks', async () => {
    const broken = { ...stream(...BEGUN), ending: 'break' };
    const { outcome, updates } = await runAgainst([broken, COMPLETED], background({ stream: true }));
    assert.deepEqual([outcome, said(updates)], ['completed', 'Cold.']);
  });

  it('fails if it ends badly', async () => {
    const failed = json(responseOf('failed', [], { error: { message: `No ${KEY}` } }));
    assert.equal((await runAgainst([QUEUED, failed], background())).failure.serverMessage, 'No [key hidden]');
    assert.match((await runAgainst([QUEUED, CANCELLED], background())).failure.cause, /"cancelled"/);
  });

  it('fails if it has no id to ask for', async () => {
    const { failure } = await runAgainst(json({ status: 'queued', output: [] }), background());
    assert.match(failure.cause, /unfinished/);
  });

  it('counts only the failed look-ups that come in a row', async () => {
    const { outcome } = await runAgainst([QUEUED, BUSY, QUEUED, BUSY, COMPLETED], background({}, { retries: 1 }));
    assert.equal(outcome, 'completed');
  });

  it('is never sent twice, and says where it is when it cannot be fetched', async () => {
    const { outcome, failure, warnings, server } = await runAgainst([QUEUED, BUSY], background({}, { retries: 1 }));
    assert.deepEqual([outcome, failure.status], ['failed', 503]);
    assert.deepEqual(asked(server).slice(1), Array(2).fill('GET /v1/responses/resp_1'));
    assert.match(warnings[0], /still be running.*GET http:.*\/v1\/responses\/resp_1$/);
  });

  for (const [name, first] of Object.entries({ queued: QUEUED, streaming: stream(...BEGUN, gate()) })) {
    it(`is cancelled on the server by Stop while ${name}`, async () => {
      const { outcome, updates, warnings, server } = await stopping([first, CANCELLED]);
      assert.deepEqual([outcome, statuses(updates).at(-1), warnings], ['cancelled', 'cancelled', []]);
      assert.deepEqual(asked(server), ['POST /v1/responses', 'POST /v1/responses/resp_1/cancel']);
    });
  }

  it('is cancelled by a Stop that comes before its id', async () => {
    const [held, controller] = [gate(), new AbortController()];
    const server = await serve([{ steps: [held, ...QUEUED.steps] }, CANCELLED]);
    const sent = sendTo(server.baseUrl, background({}, { signal: controller.signal }));
    await server.request();
    controller.abort();
    held.open();
    assert.equal((await sent).outcome, 'cancelled');
    assert.equal(asked(server)[1], 'POST /v1/responses/resp_1/cancel');
  });

  it('is not called cancelled unless the server says so', async () => {
    const { updates, warnings } = await stopping([QUEUED, BUSY]);
    assert.deepEqual(statuses(updates), ['queued']);
    assert.match(warnings[0], /may still be running.*Busy.*POST http:.*resp_1\/cancel$/);
  });
});
