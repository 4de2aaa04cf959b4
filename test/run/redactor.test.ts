import assert from 'node:assert/strict';
import fc from 'fast-check';
import { KINDS } from '../../src/kinds/kind';
import { chunk, DONE, eventsOf, json, replyOf, stream } from '../support/server';
import { bytesOf, closeServers, KEY, readPieces, runAgainst, said } from './support';

const escaped = [...KEY].map((character) => `\\u00${character.charCodeAt(0).toString(16)}`).join('');
const SPELLINGS = [KEY, KEY.replace('/', '\\/'), escaped, encodeURIComponent(KEY)];

function assertHidden({ server, ...seen }, key = KEY) {
  assert.equal(server?.requests.length ?? 1, 1);
  for (const part of [key.slice(3, 7), key.slice(-6)])
    assert.ok(!JSON.stringify(seen).includes(part), JSON.stringify(seen));
}

describe('the key', () => {
  afterEach(closeServers);

  it('is hidden in an answer however it is spelt and split', () => {
    const places = fc.uniqueArray(fc.nat(200), { maxLength: 30 });
    const property = fc.property(
      fc.constantFrom(...KINDS),
      fc.constantFrom(...SPELLINGS),
      places,
      (kind, spelt, at) => {
        const text = `It is t${spelt}, or tk-9`;
        const ends = [...at.map((end) => end % text.length).sort((a, b) => a - b), text.length];
        const pieces = ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end));
        const { updates, raw } = readPieces(kind, [bytesOf(eventsOf(kind, pieces))], KEY);
        assert.equal(said(updates), 'It is t[key hidden], or tk-9');
        const inEvents = [...raw.matchAll(/"(?:content|text|delta)":("[^"]*")/g)].map(([, piece]) => JSON.parse(piece));
        assert.ok(!inEvents.join('').includes(spelt.slice(3, 20)), raw);
      },
    );
    fc.assert(property, { seed: 20261231, numRuns: 300 });
  });

  it('is hidden in reasoning and in the arguments of interleaved calls', async () => {
    const halves = [KEY.slice(0, 15), KEY.slice(15)];
    const call = (index, written) => chunk({ tool_calls: [{ index, function: { arguments: written } }] });
    const steps = halves.flatMap((half) => [chunk({ reasoning: half }), call(0, half), call(1, half)]);
    const result = await runAgainst(stream(...steps, DONE), { key: KEY });
    assertHidden(result);
    assert.equal(said(result.updates, 'tool-call'), '[key hidden][key hidden]');
  });

  it('is hidden when the answer is cut off just before its end', async () => {
    const pieces = ['It is ', KEY.slice(0, 9), KEY.slice(9, -2)];
    for (const script of [
      stream(...pieces.map((content) => chunk({ content }))),
      json(replyOf('chat', pieces.join(''))),
    ]) {
      const result = await runAgainst(script, { key: KEY });
      assertHidden(result);
      assert.equal(said(result.updates), 'It is [key hidden]');
    }
  });

  it('cannot be read from log probabilities', async () => {
    const tokens = KEY.match(/.{1,8}/g).map((token) => ({ token, logprob: 0 }));
    const whole = json({ choices: [{ message: { content: KEY }, logprobs: { content: tokens } }] });
    const streamed = stream(
      ...tokens.map((entry) => chunk({ content: entry.token }, { logprobs: { content: [entry] } })),
      DONE,
    );
    for (const script of [whole, streamed]) {
      const result = await runAgainst(script, { key: KEY });
      assertHidden(result);
      assert.match(result.warnings.at(-1), /held your key/);
    }
  });

  for (const [name, script] of Object.entries({
    'an error and its headers': json({ error: { message: KEY, param: KEY, code: KEY } }, 401, { 'x-request-id': KEY }),
    'an escaped error': { status: 400, steps: [`{"error":{"message":"${escaped}"}}`] },
    'an error split between reads': { status: 400, steps: [KEY.slice(0, 9), KEY.slice(9)] },
    'an error that is cut short for its length': json({ error: 'a '.repeat(995) + KEY }, 400),
    'a redirect': { status: 307, headers: { location: `/${encodeURIComponent(KEY)}` }, steps: [] },
    'a malformed event or a comment': stream(`: ${KEY}\n\n`, `data: {${KEY}\n\n`),
    "a reply's other members": json({ ...replyOf('chat', 'a'), model: KEY, [KEY]: [KEY] }),
    'a citation or the name of a call': stream(
      chunk({ annotations: [{ url: KEY }], tool_calls: [{ function: { name: KEY } }] }),
      DONE,
    ),
  })) {
    it(`is hidden in ${name}`, async () => assertHidden(await runAgainst(script, { key: KEY })));
  }

  it('is hidden when it is as long as an access token', async () => {
    const key = Array.from({ length: 2000 }, (_, at) => (at * 7919).toString(36)).join('');
    assertHidden(await runAgainst(stream(...eventsOf('chat', key.match(/.{1,999}/g))), { key }), key);
  });

  it('leaves no last letter behind when the answer moves on', () => {
    const { updates } = readPieces(
      'chat',
      [bytesOf([chunk({ reasoning: 'Got it' }), chunk({ content: 'Yes' }), DONE])],
      KEY,
    );
    assert.deepEqual(
      updates.map(({ text }) => text),
      ['Got it', 'Yes'],
    );
  });

  it('is hidden everywhere when it is short but no plain word', async () => {
    const { updates } = await runAgainst(stream(...eventsOf('chat', ['It is my-', 'secret.'])), { key: 'my-secret' });
    assert.equal(said(updates), 'It is [key hidden].');
  });

  for (const key of ['swordfish', 'QWERTZUI']) {
    it(`is hidden in every part of a failure, but spoils no answer, when it is "${key}"`, async () => {
      const error = { message: `${key} is wrong`, param: key, code: key };
      for (const script of [
        json({ error }, 401, { 'x-request-id': key }),
        json({ choices: [{ text: 'a', error }] }),
        { status: 307, headers: { location: `/${key}` }, steps: [] },
      ]) {
        assertHidden(await runAgainst(script, { key }), key);
      }
      assert.equal(said((await runAgainst(stream(...eventsOf('chat', [key])), { key })).updates), key);
    });
  }

  for (const key of ['x', 'ollama', 'not-needed', 'EMPTY']) {
    it(`spoils no answer when it is "${key}", yet is hidden where an error quotes it`, async () => {
      const text = `The key to ${key} is ${key}.`;
      const { reply, updates } = await runAgainst(stream(...eventsOf('chat', [text])), { key });
      assert.deepEqual([reply.choices[0].message.content, said(updates)], [text, text]);
      const { failure } = await runAgainst(json({ error: `Run ${key} first. Wrong API key provided: ${key}` }, 401), {
        key,
      });
      assert.equal(failure.serverMessage, `Run ${key} first. Wrong API key provided: [key hidden]`);
    });
  }
});
