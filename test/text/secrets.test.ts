import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { findKeys } from '../../src/text/key-forms';
import { Lines } from '../../src/text/lines';
import { credentialsIn, maskKeys, mayHoldSecret } from '../../src/text/secrets';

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
    ['csk-', 48, 'Cerebras'],
    ['nvapi-', 64, 'NVIDIA'],
    ['ghp_', 36, 'GitHub'],
  ];
  for (const [prefix, length, issuer] of forms) {
    it(`finds a key that starts with ${prefix}`, () => {
      assert.deepEqual(findKeys(`"${prefix}${tail(length)}"`), [
        { start: 1, end: 1 + prefix.length + length, by: 'form', issuer },
      ]);
    });
  }

  it('finds a key after an escape or an equals sign', () => {
    for (const before of ['line\\n', 'Bearer%20', '\\u0020', '?key=']) assert.equal(findKeys(before + key).length, 1);
  });

  it("finds a key in a URL's path, or as its user", () => {
    for (const found of [key, `AIza${tail(35)}`]) {
      for (const url of [`https://a.example/mcp/${found}/sse`, `https://${found}@a.example`]) {
        for (const text of [url, url.replaceAll('/', '\\/')]) {
          assert.equal(maskKeys(text), text.replace(found, '*'.repeat(found.length)));
        }
      }
    }
    assert.equal(findKeys(`a.example/${key}`).length, 1);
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

  const token = tail(24);
  // «» marks what is masked.
  const cases = {
    "an SDK's key, however plain": '{"api_key": "«open sesame»", "azureApiKey":\n"«p$ss\\"w*rd»"}',
    'both of two members with one name': '{"password": "«hunter2»", "password": "«hunter3»"}',
    "an MCP server's token and headers": `{"authorization": "«letmein»", "headers": {"Key": "Bearer «letmein»", "Auth-Id": "«${token}»", "X-Author": "Ann"}}`,
    'a token that happens to spell a filler word': `{"authorization": "«${token}-xxx»"}`,
    'a known key with more after it': `{"api_key": "«${key} and more»"}`,
    "Python's quotes": "{'api_key': '«letmein»', 'extra_headers': {'Team-Key': '«letmein»'}}",
    "a word processor's quotes": '{“api_key”: “«letmein»”}',
    'a quote that is not closed': '{"api_key": "«letmein,»\r\n"n": 1}',
    'a value without quotes': `{api_key: «${token}»}`,
    'a member in a comment': '{\n// "api_key": "«letmein»",\n}',
    'the lines of a diff': '@@ -2 +2 @@\n-  "api_key": "«letmein»"\n+  "api_key": "«letmein»",\n',
    "a tool call's arguments": `{"arguments": "{\\"access_token\\": \\"«${token}»\\"}"}`,
    'a header within a prompt': `{"input": "Why a 401?\\nAuthorization: Bearer «${token}»\\n"}`,
    "a URL's parameter and password": `{"server_url": "https://me:«hunter2»@a.example/?api_key=«${token}»&v=1"}`,
    'a parameter that is called just "key"': `{"server_url": "https://a.example/?v=1&key=«${token}»", "extra_query": {"key": "«letmein»"}}`,
    "a data source's key": '{"authentication": {"type": "api_key", "key": "«letmein»"}}',
    "a container's secrets":
      '{"domain_secrets": [{"name": "A", "value": "«letmein»"}, {"value": "«hunter2»"}], "filters": {"key": "region", "value": "north"}}',
    'no property of a JSON Schema':
      '{"properties": {"api_key": {"type": "string", "description": "The key"}, "password": "string"}, "required": ["api_key"]}',
    'no field that only sounds secret': `{"prompt_cache_key": "${token}", "thought_signature": "${token}", "key": "region", "eos_token": "<|im_end|>", "page_token": "${token}"}`,
    "a wallet's key, but no address": `{"input": "token: 0x${tail(40)}, private_key: «0x${tail(64)}», api_key: «0x${tail(40)}»"}`,
    'no placeholder':
      '{"api_key": "ollama", "authorization": "Bearer ${TOKEN}", "password": "your-password", "secret": ""}',
    'no prose or code':
      '{"a": "Enter your password:", "b": "token = base64.urlsafe_b64encode(x); api_key = settings.key"}',
  };
  for (const [name, marked] of Object.entries(cases)) {
    it(`masks ${name}`, () => {
      const expected = marked.replace(/«(.*?)»/g, (_, secret) => '*'.repeat(secret.length));
      assert.equal(maskKeys(marked.replace(/[«»]/g, '')), expected);
    });
  }

  it('keeps JSON well formed, and its length', () => {
    const pieces = ['api_key', 'token', 'headers', ':', '=', '"', "'", '\\', '/', '\n', ' ', '://a:', '@', token, key];
    const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 });
    const body = fc.dictionary(text, fc.oneof(text, fc.double(), fc.array(text), fc.dictionary(text, text)));
    fc.assert(
      fc.property(body, (value) => {
        const json = JSON.stringify(value);
        assert.equal(maskKeys(json).length, json.length);
        assert.equal(typeof JSON.parse(maskKeys(json)), 'object');
        assert.ok(credentialsIn(json).every((secret) => secret.length > 0));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe('mayHoldSecret', () => {
  const linesIn = (text) => text.split('\n').map((_, index) => new Lines(text).spanOf(index + 1));

  it('is true of each line that maskKeys changes', () => {
    const names = ['"api_key"', 'password', 'token', '"headers": {"x-token"', '"secrets": [{"value"', 'user'];
    const values = ['"hunter2"', tail(20), `"Bearer ${tail(20)}"`, key, 'http://me:hunter2@host', '1'];
    const gap = fc.constantFrom('', ' ', '\n', '\n\n    ', '\n[\n', ' '.repeat(90) + '\n');
    const member = fc.tuple(
      fc.constantFrom(...names),
      gap,
      fc.constantFrom(':', '='),
      gap,
      fc.constantFrom(...values),
      gap,
    );
    let masked = 0;
    const property = fc.property(fc.array(member, { maxLength: 3 }), (members) => {
      const text = members.map((parts) => parts.join('')).join(',');
      const changed = linesIn(text).filter(
        ({ start, end }) => maskKeys(text).slice(start, end) !== text.slice(start, end),
      );
      masked += changed.length;
      return changed.every((line) => mayHoldSecret(text, line));
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
    assert.ok(masked > 500);
  });

  it('is false of the lines around one with a secret', () => {
    const text = 'model: "gpt-4"\npassword: "hunter2"\nmodel: "gpt-4"';
    assert.deepEqual(
      linesIn(text).map((line) => mayHoldSecret(text, line)),
      [false, true, false],
    );
  });
});
