import assert from 'node:assert/strict';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { Config } from '../../../src/workspace/config';
import { entriesOf } from '../../../src/workspace/sources/entries';

const URL = 'https://api.openai.com/v1/chat/completions';
const body = { messages: [{ role: 'user', content: 'It\'s "café"\n😀' }], model: 'gpt-6-luna', temperature: 0.5 };
const text = JSON.stringify(body);
const base64 = Buffer.from(text).toString('base64');
const quoted = `'${text.replaceAll("'", "''")}'`;

const read = (name, content, config = Config.NONE) => [
  ...entriesOf({ path: `/${name}`, config }, typeof content === 'string' ? content : JSON.stringify(content, null, 2)),
];
const skips = (name, content) => read(name, content).map(({ skipped }) => skipped);
const python = (bodyLines, { uri = URL, code = 200, method = 'POST' } = {}) =>
  `- request:\n    ${bodyLines}\n    method: ${method}\n    uri: ${uri}\n  response:\n    body:\n      string: ok\n    status:\n      code: ${code}\n`;
const cassette = (...calls) => `interactions:\n${calls.join('')}version: 1\n`;
const ruby = (bodyLines) =>
  `---\nhttp_interactions:\n- request:\n    method: post\n    uri: ${URL}\n    body:\n      encoding: UTF-8\n      ${bodyLines}\n  response:\n    status:\n      code: 200\n`;
const har = (postData) => ({
  log: { entries: [{ request: { method: 'POST', url: URL, postData }, response: { status: 200 } }] },
});

function underlined({ request, excerpt }, path) {
  const { start, end } = request.locate(request.parsed.locate(path));
  return excerpt.text.slice(start, end);
}

function assertIsIn(content, { text, line }) {
  const linesOf = (each) =>
    each
      .replace(/^\uFEFF/, '')
      .trimEnd()
      .split(/\r\n?|\n/);
  assert.deepEqual(linesOf(content).slice(line - 1, line - 1 + linesOf(text).length), linesOf(text));
}

describe('a recording', () => {
  it('is read in YAML as one call, a bare list or a named list, however deep its lines are indented', () => {
    const call = { request: { method: 'POST', uri: URL, body: text } };
    const layouts = [{}, { indent: 4 }, { flowLevel: 0 }];
    for (const layout of layouts) {
      for (const root of [
        call,
        [call],
        [{ id: 0, ...call }],
        { interactions: [{ id: 0, ...call }] },
        { log: { entries: [call] } },
      ])
        assert.deepEqual(skips('a.yaml', dump(root, layout)), [undefined], dump(root, layout));
    }
    for (const root of [call, [{ id: 0, ...call }]])
      assert.deepEqual(skips('a.yaml', dump(root).replace(/^/gm, ' '.repeat(8))), [undefined]);
  });

  const plain = '"gpt-6-luna"';
  const escaped = '\\"gpt-6-luna\\"';
  const formats = {
    'from Python, in single quotes': ['a.yaml', cassette(python(`body: ${quoted}`)), plain],
    'with line endings of CR alone': ['a.yaml', cassette(python(`body: ${quoted}`)).replaceAll('\n', '\r'), plain],
    'after a long comment': ['a.yaml', '# A licence.\n'.repeat(400) + cassette(python(`body: ${quoted}`)), plain],
    'from Python, in double quotes': ['a.yaml', cassette(python(`body: ${JSON.stringify(text)}`)), escaped],
    'from Python, binary': ['a.yaml', cassette(python(`body: !!binary |\n      ${base64}`)), base64[0]],
    'from Python, parsed': [
      'a.yaml',
      dump({ interactions: [{ request: { method: 'POST', parsed_body: body, uri: URL } }] }),
      'gpt-6-luna',
    ],
    'with tags as keys': [
      'a.yaml',
      cassette(
        python(`body: ${quoted}\n    headers:\n      ? !!python/object/apply:m.istr\n      - Accept\n      : - '*/*'`),
      ),
      plain,
    ],
    'with a quote that ends a string unindented': [
      'a.yaml',
      cassette(python(`body: ${quoted.slice(0, -1)}\n\n'`)),
      plain,
    ],
    'with a string that was wrapped without indentation': [
      'a.yaml',
      cassette(python(`body: ${quoted.replaceAll('",', '",\n  ')}`)),
      plain,
    ],
    'with brackets that close without indentation': [
      'a.yaml',
      cassette(python(`body: ${quoted}\n    headers: [\n      a,\nb\n]`)),
      plain,
    ],
    'with its version twice': ['a.yaml', `${cassette(python(`body: ${quoted}`))}version: 1\n`, plain],
    'from PHP, as a list': ['a.yml', python(`body: ${quoted}`), plain],
    'with a byte order mark and CRLF': [
      'a.yaml',
      `\uFEFF${cassette(python(`body: ${quoted}`)).replaceAll('\n', '\r\n')}`,
      plain,
    ],
    'in flow style': ['a.yml', `{interactions: [{request: {body: ${quoted}, method: POST, uri: "${URL}"}}]}`, plain],
    'from Ruby': ['a.yml', ruby(`string: ${quoted}`), plain],
    'from Ruby, binary': ['a.yml', ruby(`string: !binary |-\n        ${base64}`), base64[0]],
    'from Ruby, in base64': ['a.yml', ruby(`base64_string: |\n        ${base64}`), base64[0]],
    'from Go': [
      'a.yaml',
      `---\nversion: 2\ninteractions:\n    - id: 0\n      request:\n        body: |-\n${JSON.stringify(body, null, 2).replace(/^/gm, ' '.repeat(12))}\n        url: ${URL}\n        method: POST\n      response:\n        status: 200 OK\n        code: 200\n`,
      plain,
    ],
    'in HAR': ['a.har', har({ text }), escaped],
    'in HAR, in base64': ['a.har', har({ text: base64, encoding: 'base64' }), base64[0]],
    'of one call in JSON': ['a.json', { request: { method: 'POST', url: URL, body: `base64:${base64}` } }, 'b'],
    'of one call that names its model': ['a.json', { model: 'm', request: { method: 'POST', url: URL, body } }, plain],
    'of a .NET session': [
      'a.json',
      { Entries: [{ RequestUri: URL, RequestMethod: 'POST', RequestBody: body }] },
      plain,
    ],
    'from nock': [
      'a.json',
      [{ scope: 'https://api.openai.com:443', method: 'POST', path: '/v1/chat/completions', body }],
      plain,
    ],
  };
  for (const [name, [file, content, model]] of Object.entries(formats)) {
    it(`is read ${name}`, () => {
      const [entry, ...others] = read(file, content);
      const { kind, parsed, choice } = entry.request;
      assert.deepEqual([kind, parsed.value, choice.provider, others], ['chat', body, 'openai', []]);
      assert.equal(underlined(entry, ['model']), model);
      if (typeof content === 'string') assertIsIn(content, entry.excerpt);
      assert.match(entry.request.rewriting().refusal, /never rewritten/);
    });
  }

  it('keeps any body, and finds the field after it, however YAML folds and escapes it', () => {
    const piece = fc.constantFrom(
      'a',
      'word ',
      '  ',
      '\n',
      '\t',
      '"',
      "'",
      '\\',
      'é',
      '😀',
      '\u0085',
      '\u00a0',
      '#',
      ': ',
      '- ',
      'A1'.repeat(300),
    );
    const style = fc.record({
      lineWidth: fc.constantFrom(20, 80, -1),
      quoteStyle: fc.constantFrom('single', 'double'),
      forceQuotes: fc.boolean(),
      seqNoIndent: fc.boolean(),
      indent: fc.constantFrom(2, 3, 4),
      flowLevel: fc.constantFrom(-1, -1, -1, 1, 2, 3, 4),
    });
    const property = fc.property(
      fc.array(piece, { maxLength: 30 }),
      style,
      fc.constantFrom('parsed', 0, 2),
      (pieces, options, form) => {
        const sent = { input: pieces.join(''), n: 1, store: false, user: null, tags: ['1', 'true', {}], model: 'MARK' };
        const recorded = form === 'parsed' ? sent : JSON.stringify(sent, null, form);
        const request = { body: recorded, method: 'POST', uri: 'https://example.com/v1/responses' };
        const content = dump({ title: 'é😀', interactions: [{ response: sent, request }] }, options);
        const [entry] = read('a.yaml', content);
        assertIsIn(content, entry.excerpt);
        assert.deepEqual(entry.request.parsed.value, sent);
        assert.match(underlined(entry, ['model']), /^(\\?")?MARK(\\?")?$/);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('keeps the digits of a large number', () => {
    const [{ request }] = read(
      'a.yaml',
      cassette(python('parsed_body:\n      model: m\n      seed: 9007199254740993')),
    );
    assert.equal(request.parsed.text, '{"model":"m","seed":9007199254740993}');
  });

  it('reads True, FALSE and Null as YAML does', () => {
    const [{ request }] = read('a.yaml', cassette(python("parsed_body: {model: 'True', a: True, b: FALSE, c: Null}")));
    assert.deepEqual(request.parsed.value, { model: 'True', a: true, b: false, c: null });
  });

  it('follows an alias into an earlier call', () => {
    const entries = read('a.yaml', cassette(python(`body: &id1 ${quoted}`), python('body: *id1')));
    assert.deepEqual(
      entries.map(({ request }) => request.parsed.value),
      [body, body],
    );
  });

  it('reads every document', () => {
    const one = cassette(python(`body: ${quoted}`));
    const entries = read('a.yaml', `title: x\n---\n${one}...\n---\n---\n${one}`);
    assert.deepEqual(
      entries.map((entry) => underlined(entry, ['model'])),
      [plain, plain],
    );
  });

  it('refuses files that were joined, where one list of calls would hide the other', () => {
    const one = cassette(python(`body: ${quoted}`));
    assert.throws(() => read('a.yaml', one + one), /Line 12: .*set twice/);
    const log = JSON.stringify(har({ text })).slice(1, -1);
    assert.throws(() => read('a.har', `{${log},\n${log}}`), /Line 2: "log" is set twice/);
  });

  it('merges keys into a body: its own win, and then the earlier', () => {
    const shared = 'a: &a {model: first, n: 1}\nb: &b {<<: *a, model: second, seed: 2, user: b}\n';
    const lines = "parsed_body:\n      user: own\n      <<: [*a, *b]\n      metadata: {'<<': x}";
    const [entry] = read('a.yaml', shared + cassette(python(lines)));
    assert.equal(entry.request.parsed.text, '{"user":"own","metadata":{"<<":"x"},"model":"first","n":1,"seed":2}');
    assert.equal(underlined(entry, ['model']), 'first');
  });

  it('merges keys into a call, and follows an alias of one', () => {
    const content = `interactions:
- &call
  request: &request {method: POST, uri: "${URL}", body: ${quoted}}
- *call
- request:
    <<: *request
    body: '{"model": "other"}'
- <<: *call
  response: {status: {code: 400}}
`;
    assert.deepEqual(
      read('a.yaml', content).map(({ request, skipped }) => skipped ?? request.parsed.value.model),
      ['gpt-6-luna', 'gpt-6-luna', 'other', 'recorded-refusal'],
    );
  });

  // As libyaml writes them, with ¶ for the character.
  const breaks = {
    "'a¶        b¶¶        c'": 'a¶b¶¶c',
    "'a\n\n¶        b¶\n        c¶        '": 'a\n¶b¶\nc¶',
    '|-\n        a¶         b\n¶        c¶\n        d': 'a¶ b\n¶c¶\nd',
    '>-\n        a¶        b\n        c¶          d': 'a¶b c¶  d',
    "'a¶b¶ c'": 'a¶b¶ c',
    "'a\n\n'": 'a\n',
  };
  for (const [written, input] of Object.entries(breaks)) {
    it(`keeps the line breaks of ${JSON.stringify(written)}`, () => {
      for (const character of '\u2028\u2029\u0085') {
        const lines = `parsed_body:\n      input: ${written.replaceAll('¶', character)}\n      model: m`;
        const [entry] = read('a.yaml', cassette(python(lines)));
        assert.deepEqual(entry.request.parsed.value, { input: input.replaceAll('¶', character), model: 'm' });
        assert.equal(underlined(entry, ['model']), 'm');
      }
    });
  }

  it('finds a field after U+2028 in a string body', () => {
    const [entry] = read('a.yml', ruby(`string: '{"user":"a\u2028        b","model":"m"}'`));
    assert.deepEqual([entry.request.parsed.value.user, underlined(entry, ['model'])], ['a\u2028b', '"m"']);
  });

  it('reads plain values as PyYAML does', () => {
    const lines = 'parsed_body: {model: y, a: yes, b: Off, c: .5, d: 1_000, e: 1e3, f: 2024-01-01, g: !!str 1, h: }';
    assert.equal(
      read('a.yaml', cassette(python(lines)))[0].request.parsed.text,
      '{"model":"y","a":true,"b":false,"c":0.5,"d":1000,"e":"1e3","f":"2024-01-01","g":"1","h":null}',
    );
  });

  it('places each of very many findings in one parsed body', () => {
    const count = 150_000;
    const items = Array.from({ length: count }, (_, at) => `\n      - w${at}`).join('');
    const [entry] = read('a.yaml', cassette(python(`parsed_body:\n      model: m\n      stop:${items}`)));
    for (let at = 0; at < count; at += 1) assert.equal(underlined(entry, ['stop', at]), `w${at}`);
  });

  it('checks a request whose status says nothing about its body', () => {
    const skipsFor = (codes) => skips('a.yaml', cassette(...codes.map((code) => python(`body: ${quoted}`, { code }))));
    assert.deepEqual(skipsFor([401, 402, 403, 408, 429, 498]), Array(6).fill(undefined));
    assert.deepEqual(skipsFor([400, 404, 413, 422]), Array(4).fill('recorded-refusal'));
  });

  it('does not guess at a body in base64 that is not UTF-8', () => {
    const latin1 = Buffer.from('{"model":"café"}', 'latin1').toString('base64');
    assert.deepEqual(skips('a.har', har({ text: latin1, encoding: 'base64' })), ['unreadable']);
  });

  it('reads a call on each line, and counts a line that was cut', () => {
    const line = JSON.stringify({ request: { method: 'POST', url: URL, body }, response: { status_code: 200 } });
    const [first, cut, ...others] = read('a.jsonl', `{"started":1}\n${line}\n${line.slice(0, -60)}`);
    assert.deepEqual(
      [first.excerpt.line, underlined(first, ['model']), cut.skipped, others],
      [2, plain, 'unreadable', []],
    );
  });

  it('refuses broken YAML, with the line', () => {
    const good = python(`body: ${quoted}`);
    assert.throws(() => read('a.yaml', cassette(good.replace('    uri', '\turi'), good)), /Line 5: .*tab/);
    assert.throws(() => read('a.yaml', cassette(python('body: &self\n      model: *self'))), /Line 4: .*alias/);
    assert.throws(() => read('a.yaml', cassette(python('body: [a, # note\nb,\n      c]'))), /Line 4: .*indentation/);
    const chain = Array.from({ length: 300 }, (_, at) => `k${at + 1}: &a${at + 1} {<<: *a${at}}\n`).join('');
    assert.throws(() => read('a.yaml', `k0: &a0 {}\n${chain}${cassette(good)}`), /nested too deeply/);
  });

  it('refuses aliases and merges that multiply', () => {
    const levels = Array.from({ length: 30 }, (_, at) => `\n      k${at + 1}: &a${at + 1} [*a${at}, *a${at}, *a${at}]`);
    assert.throws(() => read('a.yaml', cassette(python(`body:\n      model: &a0 m${levels.join('')}`))), /16 MB/);
    const keys = Array.from({ length: 10_000 }, (_, at) => `k${at}: 1`).join(', ');
    assert.throws(
      () => read('a.yaml', `a: &a {${keys}}\n${cassette('- request: {<<: *a}\n'.repeat(10_000))}`),
      /16 MB/,
    );
  });

  it('skips refusals, other APIs and what cannot be read, and goes on', () => {
    const calls = [
      python(`body: ${quoted}`, { code: 400 }),
      python(`body: ${quoted}`, { uri: 'https://api.openai.com/v1/threads/t/messages' }),
      python(`body: '{"answers":[]}'`, { uri: 'https://surveys.example.com/1/responses' }),
      python('body: null', { method: 'GET' }),
      python('body: null'),
      python(`body: '{"model":'`),
      python(`body: ${quoted}`, { code: 500 }),
    ];
    assert.deepEqual(skips('a.yaml', cassette(...calls)), [
      'recorded-refusal',
      'other-api',
      'other-api',
      'unreadable',
      'unreadable',
      undefined,
    ]);
  });

  it('drops no call for a method that is misspelled or missing', () => {
    assert.deepEqual(skips('a.yaml', cassette(python(`body: ${quoted}`, { method: "' POST.'" }))), [undefined]);
    assert.deepEqual(skips('a.json', { request: { url: URL, body: text } }), ['unreadable']);
  });

  it('reads a call that has a path for its URL', () => {
    const interactions = ['/v1/chat/completions', '/users'].map((path) => ({
      request: { method: 'POST', path, body },
    }));
    assert.deepEqual(skips('a.json', { interactions }), [undefined, 'other-api']);
  });

  it('counts a call that has lost its URL', () => {
    const good = python(`body: ${quoted}`);
    assert.deepEqual(skips('a.yaml', cassette(good.replace('uri', 'lost'), good)), ['unreadable', undefined]);
    assert.deepEqual(skips('a.yaml', cassette(good.replace('uri', 'lost'))), ['unreadable']);
    assert.deepEqual(skips('a.yaml', 'interactions:\n- name: click\n'), []);
  });

  it('is bound for its URL without the secrets in that, unless a route says otherwise', () => {
    const base = 'res.openai.azure.com/openai/deployments/d';
    const content = cassette(
      python(`body: ${quoted}`, { uri: `https://me:pw@${base}/chat/completions?key=k&api-version=1` }),
    );
    const choice = { baseUrl: `https://${base}?api-version=1`, provider: 'azure', source: 'the recording' };
    assert.deepEqual(read('a.yaml', content)[0].request.choice, choice);
    const config = new Config('/', { routes: [{ files: '*.yaml', endpoint: 'groq' }] });
    assert.deepEqual(read('a.yaml', content, config)[0].request.choice, {});
  });
});

describe("other APIs' bodies", () => {
  const messages = [{ role: 'user', content: 'Hi' }];
  const bodies = {
    "Anthropic's, to count tokens": { model: 'claude-x', system: 'Be brief.', messages },
    "Anthropic's, wrapped for Bedrock": { anthropic_version: 'bedrock-2023-05-31', max_tokens: 5, messages },
    "Gemini's": { contents: [{ parts: [{ text: 'Hi' }] }] },
    "Bedrock's": { modelId: 'm', messages },
    embeddings: { model: 'text-embedding-3-small', input: 'Hi' },
  };
  for (const [name, other] of Object.entries(bodies)) {
    it(`are skipped: ${name}`, () => assert.deepEqual(skips('a.json', other), ['other-api']));
  }

  it('are skipped: fine-tuning data', () => {
    assert.deepEqual(skips('a.jsonl', `${JSON.stringify({ messages })}\n`.repeat(2)), ['other-api', 'other-api']);
  });

  it('do not include chat with a model of theirs, or with a new type of item', () => {
    assert.deepEqual(skips('a.json', { model: 'claude-x', max_tokens: 5, stop: 'x', messages }), [undefined]);
    assert.equal(read('a.json', { model: 'm', input: [...messages, { type: 'novel' }] })[0].request.kind, 'responses');
  });
});
