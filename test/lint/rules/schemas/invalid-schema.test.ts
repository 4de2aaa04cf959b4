import { testRule } from '../../rule-tester';
import { closed, looseProperty, PORT, ROOT, strictProperty, STRING, withFormat, withParameters } from '../requests';

const object = (fields) => withParameters({ type: 'object', properties: { port: STRING }, ...fields });

testRule('invalid-schema', {
  clean: {
    'properties named like keywords': withParameters(
      closed({ required: STRING, type: STRING, properties: STRING, items: STRING }),
    ),
    'data that looks like a bad schema': looseProperty({
      type: 'object',
      default: { required: 1 },
      examples: [{ items: 1 }],
    }),
    'a key that every object inherits': looseProperty({ ...STRING, constructor: 1 }),
  },
  flagged: {
    'null for "required"': {
      provider: 'deepseek',
      body: object({ required: null }),
      at: `${ROOT}/required`,
      underlines: 'null',
      message: '"required" must be a list.',
      fixed: object({ required: [] }),
    },
    'one bare name, on an unknown server': {
      provider: 'generic',
      severity: 'warning',
      body: object({ required: 'port' }),
      at: `${ROOT}/required`,
      underlines: '"port"',
      message: /a list/,
      fixed: object({ required: ['port'] }),
    },
    'a name required twice': {
      body: object({ required: ['port', 'port'] }),
      at: `${ROOT}/required/1`,
      underlines: '"port"',
      message: /twice/,
      fixed: object({ required: ['port'] }),
    },
    'a flag on the property, once': {
      body: withParameters({ ...closed({ port: { ...STRING, required: true } }), required: undefined }, true),
      at: `${PORT}/required`,
      underlines: 'true',
      message: /not a flag/,
      fixed: strictProperty(STRING),
    },
    '"required" among the properties': {
      body: object({ properties: { port: STRING, required: ['port'] } }),
      at: `${ROOT}/properties/required`,
      underlines: '"required"',
      message: /beside/,
      fixed: object({ required: ['port'] }),
    },
    'an empty list for "properties"': {
      body: object({ properties: [] }),
      at: `${ROOT}/properties`,
      underlines: '[]',
      message: /an object/,
      fixed: object({ properties: {} }),
    },
    'a type for a schema': {
      body: looseProperty('string'),
      at: PORT,
      underlines: '"string"',
      message: /must be a schema/,
      fixed: looseProperty(STRING),
    },
    'a null description': {
      body: looseProperty({ ...STRING, description: null }),
      at: `${PORT}/description`,
      underlines: 'null',
      message: /a string/,
      fixed: looseProperty(STRING),
    },
    'a quoted number': {
      body: looseProperty({ ...STRING, maxLength: '9' }),
      at: `${PORT}/maxLength`,
      underlines: '"9"',
      message: /whole number/,
      fixed: looseProperty({ ...STRING, maxLength: 9 }),
    },
    'an old tuple': {
      body: looseProperty({ type: 'array', items: [STRING] }),
      at: `${PORT}/items`,
      underlines: '"items"',
      message: /one schema/,
    },
    'an old exclusive bound, deep in a format': {
      kind: 'responses',
      body: withFormat(closed({ a: { anyOf: [{ type: 'number', exclusiveMinimum: true }] } })),
      at: '/text/format/schema/properties/a/anyOf/0/exclusiveMinimum',
      underlines: 'true',
      message: /a number/,
    },
    'an empty enum': {
      body: looseProperty({ ...STRING, enum: [] }),
      at: `${PORT}/enum`,
      underlines: '[]',
      severity: 'warning',
      message: /empty/,
    },
  },
});
