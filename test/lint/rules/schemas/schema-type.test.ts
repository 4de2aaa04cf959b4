import { schemaType } from '../../../../src/lint/rules/schemas/schema-type';
import { testRule } from '../../rule-tester';
import { closed, flatTool, looseProperty, PORT, responsesWith, ROOT, withParameters } from '../requests';

const typed = (type) => looseProperty({ type });

testRule(schemaType, {
  defaults: { at: `${PORT}/type` },
  clean: {
    'a list of types': typed(['string', 'null']),
    'capitals on Gemini': { provider: 'gemini', body: typed('STRING') },
  },
  flagged: {
    "Python's name": { body: typed('str'), message: 'JSON Schema calls this type "string".', fixed: typed('string') },
    capitals: { body: typed('INTEGER'), message: /"integer"/, fixed: typed('integer') },
    'a slip': { body: typed('nubmer'), message: /is not a type/, suggestions: { 'Use "number"': typed('number') } },
    'a type that has no counterpart': { body: typed('datetime'), message: /is not a type/ },
    'null unquoted': {
      body: typed(['string', null]),
      at: `${PORT}/type/1`,
      message: /in quotes/,
      fixed: typed(['string', 'null']),
    },
    'a repeat': { body: typed(['string', 'string']), at: `${PORT}/type/1`, message: /twice/, fixed: typed(['string']) },
    'the root, once': {
      body: withParameters({ type: 'dict', properties: {} }),
      at: `${ROOT}/type`,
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
      message: /is not a type/,
    },
  },
});
