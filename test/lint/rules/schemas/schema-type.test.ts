import { testRule } from '../../rule-tester';
import { closed, flatTool, looseProperty, PORT, responsesWith, ROOT, withParameters } from '../requests';

const typed = (type) => looseProperty({ type });

testRule('schema-type', {
  defaults: { at: `${PORT}/type` },
  clean: {
    'a list of types': typed(['string', 'null']),
    'capitals on Gemini': { provider: 'gemini', body: typed('STRING') },
  },
  flagged: {
    "Python's name": {
      body: typed('str'),
      message: 'JSON Schema calls this type "string".',
      fixed: typed('string'),
      underlines: '"str"',
    },
    capitals: { body: typed('INTEGER'), message: /"integer"/, fixed: typed('integer'), underlines: '"INTEGER"' },
    'a typo': {
      body: typed('nubmer'),
      message: /is not a type/,
      suggestions: { 'Use "number"': typed('number') },
      underlines: '"nubmer"',
    },
    'a type that has no counterpart': { body: typed('datetime'), message: /is not a type/, underlines: '"datetime"' },
    'null unquoted': {
      body: typed(['string', null]),
      at: `${PORT}/type/1`,
      underlines: 'null',
      message: /in quotes/,
      fixed: typed(['string', 'null']),
    },
    'a repeat': {
      body: typed(['string', 'string']),
      at: `${PORT}/type/1`,
      underlines: '"string"',
      message: /twice/,
      fixed: typed(['string']),
    },
    'the root, once': {
      body: withParameters({ type: 'dict', properties: {} }),
      at: `${ROOT}/type`,
      underlines: '"dict"',
      message: /"object"/,
      fixed: withParameters({ type: 'object', properties: {} }),
    },
    'a tool in a namespace': {
      kind: 'responses',
      body: responsesWith({
        tools: [
          {
            type: 'namespace',
            name: 'sea',
            description: 'Tides.',
            tools: [flatTool({ parameters: closed({ a: { type: 'any' } }) })],
          },
        ],
      }),
      at: '/tools/0/tools/0/parameters/properties/a/type',
      underlines: '"any"',
      message: /is not a type/,
    },
  },
});
