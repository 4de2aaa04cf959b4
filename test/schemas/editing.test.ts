import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { getLanguageService, TextDocument } from 'vscode-json-languageservice';
import manifest from '../../package.json';
import { configReports } from '../../src/lint/schema';
import { kindOf } from '../../src/kinds/kind';
import { lintBody } from '../lint/rule-tester';

/** VS Code's own JSON service, given the schemas that package.json contributes. */
const service = getLanguageService({
  schemaRequestService: (uri) => readFile(new URL(uri), 'utf8'),
  workspaceContext: { resolveRelativePath: (path, base) => new URL(path, base).href },
});
service.configure({
  schemas: manifest.contributes.jsonValidation.map(({ fileMatch, url }) => ({
    uri: pathToFileURL(join(__dirname, '../..', url)).href,
    fileMatch: [fileMatch].flat(),
  })),
});

/** Opens a text whose cursor is at the `|`. */
function open(name, marked) {
  const document = TextDocument.create(`file:///project/${name}`, 'json', 1, marked.replace('|', ''));
  return [document, document.positionAt(marked.indexOf('|')), service.parseJSONDocument(document)];
}

const completions = async (name, marked) => (await service.doComplete(...open(name, marked))).items;
const labels = async (name, marked) => (await completions(name, marked)).map(({ label }) => label).sort();
const hover = async (name, marked) => (await service.doHover(...open(name, marked))).contents.join('\n');

describe('completion', () => {
  const exactly = [
    ['a.chat.json', '{"messages": [{"role": "tool", |}]}', ['content', 'name', 'tool_call_id']],
    [
      'a.chat.json',
      '{"messages": [{"role": "user", "content": [{"type": "image_url", "image_url": {|}}]}]}',
      ['detail', 'url'],
    ],
    [
      'a.chat.json',
      '{"messages": [{"role": |}]}',
      ['"assistant"', '"developer"', '"function"', '"system"', '"tool"', '"user"'],
    ],
    ['a.chat.jsonc', '{"thinking": {"type": "|"},}', ['"disabled"', '"enabled"']],
    ['a.chat.json', '{"tool_choice": |}', ['"auto"', '"none"', '"required"', 'One function']],
    [
      'a.responses.json',
      '{"text": {"format": {"type": "json_schema", |}}}',
      ['description', 'name', 'schema', 'strict'],
    ],
    ['a.responses.json', '{"input": [{|}]}', ['content', 'id', 'phase', 'role', 'status', 'type']],
    ['a.completion.json', '{"stream_options": {|}}', ['include_obfuscation', 'include_usage']],
    ['llmreq.json', '{"rules": {"retired-model": |}}', ['"error"', '"hint"', '"off"', '"warning"']],
    ['a.chat.json', '{"model": |}', []],
    ['other.json', '{"messages": [{|}]}', []],
  ];
  for (const [name, text, expected] of exactly) {
    it(`in ${name} at ${text}`, async () => assert.deepEqual(await labels(name, text), expected));
  }

  it("offers each kind its own fields, and not another's", async () => {
    const own = { chat: 'messages', completion: 'suffix', responses: 'instructions' };
    for (const [kind, field] of Object.entries(own)) {
      const offered = await labels(`a.${kind}.json`, '{"model": "m", |}');
      assert.deepEqual(
        Object.values(own).filter((name) => offered.includes(name)),
        [field],
      );
    }
  });
});

describe('hover', () => {
  const facts = [
    ['a.completion.json', '{"max_|tokens": 5}', /prompt plus `max_tokens` must fit/],
    ['a.completion.json', '{"best_|of": 2}', /multiplies the cost/],
    ['a.completion.json', '{"|n": 2}', /multiplies the cost/],
    ['a.completion.json', '{"se|ed": 2}', /best-effort.*system_fingerprint/],
    ['a.chat.json', '{"st|op": "x"}', /not returned/],
    ['a.chat.json', '{"response_format": {"type": "json_|object"}}', /cut off.*`length`/],
    ['a.chat.json', '{"to|ols": []}', /DeepSeek.*128/],
    ['a.chat.json', '{"messages": [{"role": "tool", "con|tent": ""}]}', /What the tool returned/],
    ['a.responses.json', '{"instr|uctions": ""}', /not carry over/],
    ['a.responses.json', '{"tools": [{"type": "function", "na|me": "f"}]}', /What the model calls the tool by/],
    ['llmreq.json', '{"routes": [{"ki|nd": "chat"}]}', /whatever their names/],
  ];
  for (const [name, text, fact] of facts) {
    it(`in ${name} at ${text}`, async () => assert.match(await hover(name, text), fact));
  }
});

describe("the JSON service's diagnostics", () => {
  const diagnose = (name, text) => {
    const [document, , json] = open(name, text);
    return service.doValidation(document, json, { comments: 'error', trailingCommas: 'error' });
  };

  for (const name of ['chat', 'completion', 'responses']
    .flatMap((k) => [`a.${k}.json`, `a.${k}.jsonc`])
    .concat('llmreq.json')) {
    it(`leave all but syntax to the engine in ${name}`, async () => {
      assert.deepEqual(await diagnose(name, '{"temperature": "hot", /* why */ "nonsense": [1,],}'), []);
      assert.equal((await diagnose(name, '{"a": 1 "b": 2}')).length, 1);
    });
  }
});

describe('snippets', () => {
  const chat = (rest) => `{"model": "gpt-6-luna", "reasoning_effort": "none", ${rest}}`;
  const asked = (rest) => chat(`"messages": [{"role": "user", "content": "Answer in JSON."}], ${rest}`);
  const responses = (rest) => `{"model": "gpt-6-luna", ${rest}}`;
  const hi = '{"role": "user", "content": "Hi"}';
  const roles = ['User message', 'System message', 'Developer message', 'Assistant message'];
  const turns = [...roles, 'User message with an image', 'Tool call with its result'];
  const parts = ['Text part', 'Image part', 'File part'];
  const call = '{"id": "call_1", "type": "function", "function": {"name": "f", "arguments": "{}"}}';
  const result = '{"role": "tool", "tool_call_id": "call_1", "content": "ok"}';
  const tool = '{"type": "function", "function": {"name": "get_weather"}}';

  const places = [
    ['a.chat.json', '|', ['Chat request']],
    ['a.chat.jsonc', '|', ['Chat request']],
    ['a.completion.json', '|', ['Completion request', 'Fill-in-the-middle request']],
    ['a.responses.json', '|', ['Responses request']],
    ['a.chat.json', chat(`"messages": [${hi}, |]`), turns],
    ['a.chat.json', chat(`"messages": [${hi}, {"role": "assistant", "tool_calls": [${call}]}, |]`), ['Tool message']],
    [
      'a.chat.json',
      chat(`"messages": [${hi}, {"role": "assistant", "tool_calls": [|]}, ${result}]`),
      ['Function call'],
    ],
    ['a.chat.json', chat('"messages": [{"role": "user", "content": [|]}]'), parts],
    ['a.chat.json', asked('"tools": [|]'), ['Function tool']],
    [
      'a.chat.json',
      asked('"tools": [{"type": "function", "function": {"name": "f", "strict": true, "parameters": |}}]'),
      ['Arguments'],
    ],
    ['a.chat.json', asked(`"tools": [${tool}], "tool_choice": |`), ['"auto"', 'One function']],
    ['a.chat.json', asked('"response_format": |'), ['Strict output schema', 'JSON mode']],
    ['a.chat.json', `{"model": "deepseek-flash", "messages": [${hi}], "thinking": |}`, ['Thinking off', 'Thinking on']],
    ['a.responses.json', responses(`"input": [${hi}, |]`), turns],
    ['a.responses.json', responses('"previous_response_id": "resp_1", "input": [|]'), ['Tool result']],
    ['a.responses.json', responses('"input": [{"role": "user", "content": [|]}]'), parts],
    [
      'a.responses.json',
      responses('"input": "Hi", "tools": [|]'),
      ['Function tool', 'Web search', 'File search', 'Code interpreter', 'MCP server'],
    ],
    ['a.responses.json', responses('"input": "Hi", "text": |'), ['Strict output schema']],
    [
      'a.responses.json',
      responses('"input": "JSON, please", "text": {"format": |}'),
      ['Strict output schema', 'JSON mode'],
    ],
    ['llmreq.json', '{"endpoints": |}', ['Endpoint']],
    ['llmreq.json', '{"routes": [|]}', ['Route by file', 'Route by model']],
    ['llmreq.json', '{"models": |}', ['Model']],
  ];

  for (const [name, text, snippets] of places) {
    for (const label of snippets) {
      it(`"${label}" lints clean in ${name}`, async () => {
        const item = (await completions(name, text)).find((offered) => offered.label === label);
        assert.ok(item, 'is not offered');
        const inserted = item.textEdit.newText.replace(/\$\{\d+:([^}]*)\}|\$\d+/g, '$1').replace(/\\([$}\\])/g, '$1');
        const filled = text.replace('|', () => inserted);
        const kind = kindOf(name);
        const provider = filled.includes('deepseek') ? 'deepseek' : 'openai';
        const found = kind ? lintBody(filled, { kind, provider }).findings : configReports(JSON.parse(filled));
        assert.deepEqual(
          found.filter(({ severity }) => severity !== 'hint').map(({ message }) => message),
          [],
        );
      });
    }
  }
});
