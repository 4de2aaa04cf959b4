import assert from 'node:assert/strict';
import fc from 'fast-check';
import { CATALOGUE } from '../../src/lint/catalogue';
import { withoutEchoes } from '../../src/lint/echoes';
import { applyMend, fixAll } from '../../src/lint/fix';
import { lint } from '../../src/lint/lint';
import { PROVIDER_IDS, PROVIDERS } from '../../src/providers/providers';
import { valueAt } from '../../src/request/json';
import { KINDS } from '../../src/request/kind';
import { ParsedText } from '../../src/request/parse';
import { examplesOf } from '../docs/rule-pages';
import { lintBody, TODAY } from './rule-tester';

const chat = { model: 'gpt-6-luna', messages: [{ role: 'user', content: 'Hi' }] };
const optionsOf = ({ kind = 'chat', provider = 'openai' } = {}) => ({
  kind,
  provider: PROVIDERS[provider],
  today: TODAY,
  commentsAllowed: true,
});

describe('the lint engine', () => {
  it('cannot be told to pass a file that it did not understand', () => {
    for (const text of ['{', '[]'])
      assert.equal(lintBody(text, { rules: { syntax: 'off' } }).findings[0].severity, 'error');
  });

  it('silences only the rule that is turned off', () => {
    const body = { ...chat, model: 'gpt-5.2', max_tokens: 5, max_completion_tokens: 9 };
    const rulesOf = (rules) => lintBody(body, { rules }).findings.map(({ rule }) => rule);
    assert.deepEqual(rulesOf({}), ['unsupported-feature']);
    assert.deepEqual(rulesOf({ 'unsupported-feature': 'off' }), ['conflicting-fields']);
  });

  it('keeps one report of those that tell of one mistake', () => {
    const report = (rule, path, severity, explains?) => ({ rule, path, severity, explains, message: '' });
    const schema = [
      report('below', ['a', 0], 'error'),
      report('tie', ['b'], 'error'),
      report('lighter', ['c'], 'warning'),
    ];
    const rules = [
      report('explainer', ['x'], 'error', [['a'], ['y']]),
      report('mutual', ['y'], 'error', [['x']]),
      report('pasted-key', ['a', 1], 'warning'),
      report('later', ['b'], 'error'),
      report('graver', ['c'], 'error'),
    ];
    assert.deepEqual(
      withoutEchoes(schema, rules)
        .map(({ rule }) => rule)
        .sort(),
      ['explainer', 'graver', 'pasted-key', 'tie'],
    );
  });

  it('fixes thousands of findings in one go', () => {
    const called = (args) => (_, n) => [
      {
        role: 'assistant',
        content: null,
        tool_calls: [{ id: `c${n}`, type: 'function', function: { name: 'f', arguments: args } }],
      },
      { role: 'tool', tool_call_id: `c${n}`, content: 'ok' },
    ];
    const body = (args) => ({
      ...chat,
      messages: [...chat.messages, ...Array.from({ length: 2000 }, called(args)).flat()],
    });
    assert.deepEqual(fixAll(new ParsedText(JSON.stringify(body({}))), optionsOf()).parsed.value, body('{}'));
  });

  it('removes a trailing comma unasked, but neither a comment nor a value written twice', () => {
    const text = '{"model": "gpt-6-luna", /* why */ "max_tokens": 1, "max_tokens": 2,}';
    assert.equal(
      fixAll(new ParsedText(text), { ...optionsOf(), commentsAllowed: false }).parsed.text,
      text.replace(',}', '}'),
    );
  });

  describe("on the rules' examples, mixed and damaged", () => {
    const pathsIn = (value, path = []) =>
      Object.keys(typeof value === 'object' ? (value ?? {}) : {}).flatMap((key) => [
        [...path, key],
        ...pathsIn(value[key], [...path, key]),
      ]);

    function requests() {
      const examples = CATALOGUE.flatMap(({ id }) => examplesOf(id))
        .map(({ text, ...options }) => ({ ...options, body: new ParsedText(text).value }))
        .filter(({ body }) => body);
      const example = fc.constantFrom(...examples);
      const junk = fc.constantFrom(
        undefined,
        null,
        '',
        '7',
        'true',
        'constructor',
        0,
        -1,
        1e99,
        true,
        [],
        [null],
        [[]],
        {},
        { type: 1 },
      );
      return fc
        .record({
          base: example,
          mixedIn: fc.array(example, { maxLength: 2 }),
          damage: fc.array(fc.tuple(fc.nat(), junk), { maxLength: 3 }),
          elsewhere: fc.option(
            fc.record({ kind: fc.constantFrom(...KINDS), provider: fc.constantFrom(...PROVIDER_IDS) }),
            { freq: 2 },
          ),
          indent: fc.constantFrom('', '  ', '\t'),
          eol: fc.constantFrom('\n', '\r\n', ' // note\n'),
        })
        .map(({ base, mixedIn, damage, elsewhere, indent, eol }) => {
          const body = structuredClone(Object.assign({}, ...mixedIn.map((other) => other.body), base.body));
          for (const [pick, value] of damage) {
            const paths = pathsIn(body);
            const path = paths[pick % paths.length];
            if (path) valueAt(body, path.slice(0, -1))[path.at(-1)] = structuredClone(value);
          }
          const { kind, provider } = elsewhere ?? base;
          return { text: JSON.stringify(body, null, indent).replaceAll('\n', eol), kind, provider };
        });
    }
    const check = (property) =>
      fc.assert(
        fc.property(requests(), (request) => property(new ParsedText(request.text), optionsOf(request))),
        { seed: 1, numRuns: 2000 },
      );
    const notes = ({ text }) => text.split('// note').length;

    it('never throws, and every mend that it offers changes the text into JSON', () => {
      check((parsed, options) => {
        for (const { start, end, fix, suggestions } of lint(parsed, options)) {
          assert.ok(start <= end && end <= parsed.text.length);
          for (const mend of [fix ?? [], suggestions].flat()) {
            const mended = new ParsedText(applyMend(parsed, mend));
            assert.notEqual(mended.text, parsed.text, mend.title);
            assert.deepEqual(
              mended.problems.filter(({ cause }) => cause !== 'comment'),
              [],
              mend.title,
            );
          }
        }
      });
    });

    it('fixes to an end, so that a second time changes nothing, and keeps every comment', () => {
      check((parsed, options) => {
        const fixed = fixAll(parsed, options);
        assert.deepEqual(
          fixed.findings.filter(({ fix }) => fix),
          [],
        );
        assert.equal(fixAll(fixed.parsed, options).parsed.text, fixed.parsed.text);
        assert.equal(notes(fixed.parsed), notes(parsed));
      });
    });
  });
});
