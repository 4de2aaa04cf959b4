import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { findKeys, maskKeys } from '../../src/request/secrets';

// Keys are made here rather than written out, so that secret scanners have nothing to find in this file.
const noise = (bytes, seed = 'a') => createHash('shake256', { outputLength: bytes }).update(seed).digest();
const tail = (length) => noise(length).toString('hex').slice(0, length);
const key = `sk-proj-${tail(48)}`;

describe('findKeys', () => {
  const forms = [
    ['sk-proj-', 156, 'OpenAI'],
    ['sk-ant-api03-', 95, 'Anthropic'],
    ['sk-or-v1-', 64, 'OpenRouter'],
    ['sk-', 32, undefined],
    ['gsk_', 52, 'Groq'],
    ['AIza', 35, 'Google'],
    ['ghp_', 36, 'GitHub'],
  ];
  for (const [prefix, length, issuer] of forms) {
    it(`finds a key that starts with ${prefix}`, () => {
      assert.deepEqual(findKeys(`"${prefix}${tail(length)}"`), [{ start: 1, end: 1 + prefix.length + length, issuer }]);
    });
  }

  it('finds a key after an escape or an equals sign', () => {
    for (const before of ['line\\n', 'Bearer%20', '\\u0020', '?key=']) assert.equal(findKeys(before + key).length, 1);
  });

  it('passes over placeholders and slugs', () => {
    const texts = [`sk-${'x'.repeat(48)}`, 'sk-proj-your-own-key-goes-here-2026', `task-${tail(40)}`, 'sk-123'];
    assert.deepEqual(texts.flatMap(findKeys), []);
  });

  it('passes over base64 of either alphabet', () => {
    const bytes = noise(1_000_000);
    assert.deepEqual(findKeys(`${bytes.toString('base64')}/AIza${tail(35)}/`), []);
    assert.deepEqual(findKeys(`${bytes.toString('base64url')}-${key}`), []);
  });
});

describe('maskKeys', () => {
  it('hides each key and keeps the length', () => {
    const stars = '*'.repeat(key.length);
    assert.equal(maskKeys(`a ${key}, b ${key}.`), `a ${stars}, b ${stars}.`);
  });

  it('leaves other text alone', () => assert.equal(maskKeys('risk-free'), 'risk-free'));
});
