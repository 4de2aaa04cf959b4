import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Repeats } from '../../src/run/repeats';
import { chunk, DONE } from '../support/server';
import { bytesOf, KEY, readPieces, said } from './support';

const STOP = chunk({}, { finish_reason: 'stop' });

function after(sample) {
  const repeats = new Repeats();
  for (let count = 0; count < 100; count += 1) repeats.note(sample);
  return (...next) => {
    for (const each of next) repeats.take(typeof each === 'string' ? each : JSON.stringify(each));
    return repeats.flush();
  };
}

describe('chunks that repeat the one before', () => {
  const padded = (content, obfuscation) => ({ ...chunk({ content }), obfuscation });

  it('give their new text, whatever the padding', () => {
    assert.deepEqual(after(padded('a', 'xx'))(padded('"é\n', 'y'), padded('$&', '')), {
      choices: [{ index: 0, delta: { content: '"é\n$&' } }],
    });
  });

  it('are parsed if anything else differs, or is not JSON', () => {
    const text = JSON.stringify(chunk({ content: 'a' }));
    for (const next of [
      chunk({ content: 'a' }, { finish_reason: 'length' }),
      chunk({ content: 'a', refusal: 'No' }),
      { ...chunk({ content: 'a' }), error: 'Failed' },
      text.replace('chat.completion', 'chatXcompletion'),
      text.replace('"a"', '"\\x"'),
      text.replace('"a"', '"\t"'),
      `${text}}`,
    ]) {
      assert.equal(after(JSON.parse(text))(next), undefined);
    }
  });

  it('give the same reply, updates and raw text as when each is parsed', () => {
    const shapes = [
      (text) => chunk({ content: text }),
      (text) => padded(text, 'x'.repeat(text.length)),
      (text) => chunk({ role: 'assistant', content: null, reasoning_content: text }),
      (text) => chunk({ content: text, reasoning: 'Hm' }),
      (text) => chunk({ content: text }, { index: 1 }),
      (text) => chunk({ content: text }, { logprobs: { content: [{ token: 'a', logprob: 0 }] } }),
      (text) => ({ ...chunk({ content: text }), usage: { completion_tokens: 1 }, model: 'other' }),
    ];
    const texts = fc.array(fc.oneof(fc.string({ unit: 'binary', maxLength: 4 }), fc.constant(KEY)), { minLength: 1 });
    const runs = fc.array(fc.tuple(fc.constantFrom(...shapes), texts, fc.integer({ min: 1, max: 150 })), {
      maxLength: 4,
    });
    const property = fc.property(runs, fc.boolean(), (given, withRaw) => {
      const chunks = given.flatMap(([shape, words, length]) =>
        Array.from({ length }, (_, at) => shape(words[at % words.length])),
      );
      const readWith = (space) => {
        const events = chunks.map((each) => `data: ${JSON.stringify(each)}${space}\n\n`);
        const { reply, fault, updates, raw } = readPieces('chat', [bytesOf([...events, STOP, DONE])], KEY, withRaw);
        return [reply, fault, said(updates), said(updates, 'reasoning'), raw.replaceAll(' \n', '\n')];
      };
      // No pattern ends in a space.
      assert.deepEqual(readWith(''), readWith(' '));
    });
    fc.assert(property, { seed: 20270101, numRuns: 100 });
  });
});
