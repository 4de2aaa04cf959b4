import { testRule } from '../../rule-tester';

const messages = [{ role: 'user', content: 'Hi' }];
const schemaOf = (a) => ({ type: 'object', properties: { a } });
const format = (a) => ({
  model: 'm',
  messages,
  response_format: { type: 'json_schema', json_schema: { name: 'n', schema: schemaOf(a) } },
});
const tool = (a) => ({
  model: 'm',
  messages,
  tools: [{ type: 'function', function: { name: 'f', parameters: schemaOf(a) } }],
});
const text = (pattern) => ({ type: 'string', pattern });
const A = '/response_format/json_schema/schema/properties/a';

testRule('grammar-schema', {
  defaults: { provider: 'llama.cpp' },
  clean: {
    'a plain pattern': format(text('^(?:[0-9]{4}|\\(?a\\\\d)$')),
    'a closed object': format({ type: 'object', additionalProperties: false }),
    'a short limit': format({ type: 'string', maxLength: 1999 }),
    'a provider with no grammar': { body: format(text('\\d')), provider: 'openai' },
    "a tool's pattern at Ollama, which drops it": { body: tool(text('\\d')), provider: 'ollama' },
  },
  flagged: {
    'true as a schema': {
      body: format(true),
      at: A,
      underlines: 'true',
      message: 'llama.cpp may refuse true as a schema. Write {} for any value.',
      fixed: format({}),
    },
    'false among the choices': {
      body: format({ anyOf: [{ type: 'string' }, false] }),
      at: `${A}/anyOf/1`,
      underlines: 'false',
      message: /Remove it/,
    },
    'a reference to the top': {
      body: format({ $ref: '#' }),
      at: `${A}/$ref`,
      underlines: '"#"',
      message: /under "\$defs"/,
    },
    "a tool's pattern with no anchors": {
      body: tool(text('a+')),
      at: '/tools/0/function/parameters/properties/a/pattern',
      underlines: '"a+"',
      message: 'llama.cpp ignores or refuses a pattern unless it starts with ^ and ends with $.',
    },
    'a shorthand class': {
      body: format(text('^\\d$')),
      provider: 'ollama',
      at: `${A}/pattern`,
      underlines: /d/,
      message: 'Ollama ignores or refuses a pattern with \\d. List the characters, as in [0-9].',
    },
    'a lookahead': { body: format(text('^(?!a).$')), at: `${A}/pattern`, underlines: /!/, message: /lookaround/ },
    'a long limit': {
      body: format({ type: 'array', maxItems: 5000 }),
      at: `${A}/maxItems`,
      underlines: '5000',
      message: /"maxItems" of 2000 or more/,
    },
  },
});
