import assert from 'node:assert/strict';
import { parse as parseJsonc } from 'jsonc-parser';
import fc from 'fast-check';
import { fromPointer, toPointer } from '../../src/json/value';
import { kindOf, withKind } from '../../src/kinds/kind';
import { Lines } from '../../src/text/lines';
import { nearest } from '../../src/text/nearest';
import { ParsedText } from '../../src/json/parse';
import { printable } from '../../src/text/printable';
import { strictJson } from '../../src/json/strict';

const problems = (text) =>
  new ParsedText(text).problems.map(({ cause, start, end }) => [cause, text.slice(start, end)]);

describe('ParsedText', () => {
  const causes = {
    '': /empty/,
    '{“model”: 1}': /curly quote/,
    "{'model': 1}": /Python dict/,
    '{"a": True}': /JSON writes true/,
    '{"a": None}': /JSON writes null/,
    '{model: 1}': /key needs double quotes/,
    '{"a":\u00A01}': /non-breaking/,
    '```json\n{}\n```': /code fence/,
    'curl https://example.com': /llmreq import/,
    '{"a": .5}': /not a JSON number/,
    '{"a": 0,5}': /not a JSON number/,
    '{"a": "C:\\Users"}': /backslash/,
    '{"a": "one\ntwo"}': /line break/,
    '{"a": 1 "b": 2}': /comma is missing/,
    '{"a": 1}\n{"a": 2}': /one value/,
    '{\0"\0a\0"\0': /UTF-16/,
  };
  for (const [text, message] of Object.entries(causes)) {
    it(`names the cause in ${JSON.stringify(text)}`, () => {
      const parsed = new ParsedText(text);
      assert.equal(parsed.value, undefined);
      assert.equal(parsed.problems.length, 1);
      assert.match(parsed.problems[0].message, message);
    });
  }

  it('finds comments and trailing commas, but not inside strings', () => {
    assert.deepEqual(problems('{"a": ["//,]",], /* "b": */ }'), [
      ['trailing-comma', ','],
      ['trailing-comma', ','],
      ['comment', '/* "b": */'],
    ]);
  });

  it('finds duplicate keys at any depth, however they are spelt', () => {
    assert.deepEqual(problems('{"m": [{"a": ":", "\\u0061": 2}]}'), [['duplicate-key', '"\\u0061"']]);
  });

  it('takes 200 levels and refuses more', () => {
    assert.deepEqual(problems('['.repeat(200) + ']'.repeat(200)), []);
    assert.deepEqual(problems('['.repeat(1_000_000)), [['limit', '[']]);
  });

  it('keeps "__proto__" as data in a file with comments', () => {
    assert.deepEqual(Object.keys(new ParsedText('{"__proto__": 1} // c').value), ['__proto__']);
  });

  it('underlines a plain value, the key of a container, and the nearest thing to what is missing', () => {
    const parsed = new ParsedText('\uFEFF{"a": 1, "list": [{"b": 2}], "none": []}');
    const marked = (...args) => parsed.text.slice(parsed.locate(...args).start, parsed.locate(...args).end);
    assert.deepEqual(
      [
        marked(['a']),
        marked(['a'], 'key'),
        marked(['list']),
        marked(['none']),
        marked(['list', 0, 'c']),
        marked(['z']),
      ],
      ['1', '"a"', '"list"', '[]', '{', '{'],
    );
  });

  it('reads any JSON as JSON.parse does, and no beginning of it throws', () => {
    fc.assert(
      fc.property(fc.json(), fc.nat(), (text, length) => {
        assert.deepEqual(new ParsedText(text).value, JSON.parse(text));
        const half = new ParsedText(text.slice(0, length % text.length));
        assert.equal(half.problems.length > 0, half.value === undefined);
        assert.ok(half.locate(['a', 0]).end <= half.text.length);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('strictJson', () => {
  it('removes only what JSON does not allow', () => {
    const text = '\uFEFF{\r\n  // why\r\n  "seed": 9223372036854775807, // big\r\n  "u": "http://x",\r\n}';
    assert.equal(strictJson(new ParsedText(text)), '{\r\n  "seed": 9223372036854775807,\r\n  "u": "http://x"\r\n}');
  });
});

describe('Lines', () => {
  it('counts every line ending, and no byte order mark', () => {
    const lines = new Lines('\uFEFFa\r\nb\rc\nd');
    assert.deepEqual(
      [1, 4, 6, 9].map((offset) => Object.values(lines.positionAt(offset))),
      [
        [1, 1],
        [2, 1],
        [3, 1],
        [4, 2],
      ],
    );
  });
});

describe('names', () => {
  it('tells the kind in any letter case, and leaves saved replies alone', () => {
    assert.deepEqual(['A.Chat.JSON', 'a.responses.jsonc', 'a.response.json', 'chat.json'].map(kindOf), [
      'chat',
      'responses',
      undefined,
      undefined,
    ]);
  });

  it('gives a file its new suffix', () => {
    const names = ['a.chat.jsonc', 'a.request.json', 'a'].map((name) => withKind(name, 'responses'));
    assert.deepEqual(names, ['a.responses.jsonc', 'a.request.responses.json', 'a.responses.json']);
  });

  it('reads pointers by what they lead through', () => {
    const root = { 'a/b': [{ 7: 1 }] };
    assert.deepEqual(fromPointer('/a~1b/0/7', root), ['a/b', 0, '7']);
    assert.equal(toPointer(['a/b', 0, '~']), '/a~1b/0/~0');
  });

  it('guesses a name only from a typo', () => {
    const guesses = ['usr', 'uesr', 'maxTokens', 'temprature', 'banana'].map((name) =>
      nearest(name, ['user', 'max_tokens', 'temperature']),
    );
    assert.deepEqual(guesses, ['user', 'user', 'max_tokens', 'temperature', undefined]);
    assert.equal(nearest('a', ['n']), undefined);
  });
});

describe('printable', () => {
  it('shows controls and keeps line breaks and tabs', () => {
    assert.equal(printable('\x1B[2J\x9B\ra\r\n\tb'), '␛[2J\uFFFD␍a\r\n\tb');
  });
});

describe('comments and trailing commas', () => {
  it('make a text valid exactly where the JSONC parser says so', () => {
    const token = fc.constantFrom('{', '}', '[', ']', ',', ':', '"a"', '1', ' ', '/**/', '//\n', '/*', '/');
    const property = fc.property(fc.array(token, { maxLength: 6 }), (tokens) => {
      const text = `[${tokens.join('')}]`;
      const errors = [];
      const value = parseJsonc(text, errors, { allowTrailingComma: true });
      assert.equal(JSON.stringify(new ParsedText(text).value), errors.length > 0 ? undefined : JSON.stringify(value));
    });
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });
});
