import { testRule } from '../../rule-tester';
import { closed, looseProperty, PORT, ROOT, STRING, chatWithFormat, withParameters } from '../requests';

const SCHEMA = '/response_format/json_schema/schema';
const claude = (body) => ({ provider: 'anthropic', body: { ...body, model: 'claude-sonnet-5' } });
const gemini = (body) => ({ provider: 'gemini', body: { ...body, model: 'gemini-3.5-flash' } });
const output = (port, more = {}) => claude(chatWithFormat(closed({ port }, more)));
const many = (count, schema) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`p${at}`, schema]));
const to = (name) => ({ $ref: `#/$defs/${name}` });
const chain = Object.fromEntries(Array.from({ length: 20_000 }, (_, at) => [`d${at}`, to(`d${at + 1}`)]));

testRule('unsupported-schema', {
  clean: {
    'any of these at OpenAI': looseProperty({ type: 'integer', enum: [1, 2] }),
    'a definition that is used twice': output(closed({ a: to('name'), b: to('name') }), { $defs: { name: STRING } }),
    'a long chain of references': output(to('d0'), { $defs: { ...chain, d20000: STRING } }),
    'a list that cannot be empty': output({ type: 'array', items: STRING, minItems: 1 }),
    'as many optional properties as Claude takes': output(closed(many(24, STRING), { required: [] })),
    "a function's minItems, which Claude does not enforce": claude(
      looseProperty({ type: 'array', items: STRING, minItems: 2 }),
    ),
  },
  flagged: {
    'a choice at the top': {
      ...claude(withParameters({ type: 'object', properties: { port: STRING }, anyOf: [{ required: ['port'] }] })),
      at: `${ROOT}/anyOf`,
      underlines: '"anyOf"',
      message: /^Anthropic refuses "anyOf" at the top/,
    },
    'a name with brackets, at a gateway': {
      provider: 'openrouter',
      body: { ...withParameters({ type: 'object', properties: { 'a[]': STRING } }), model: 'anthropic/claude-opus-5' },
      at: `${ROOT}/properties/a[]`,
      underlines: '"a[]"',
      severity: 'warning',
      message: /^anthropic\/claude-opus-5 may refuse the parameter name/,
    },
    'minItems above 1': {
      ...output({ type: 'array', items: STRING, minItems: 2 }),
      at: `${SCHEMA}/properties/port/minItems`,
      underlines: '2',
      message: /above 1/,
      suggestions: { 'Set "minItems" to 1': output({ type: 'array', items: STRING, minItems: 1 }).body },
    },
    'an enum with two types': {
      ...output({ type: ['string', 'null'], enum: ['Brest', null] }),
      at: `${SCHEMA}/properties/port/type`,
      underlines: '"type"',
      message: /list of types/,
      suggestions: { 'Remove "type"': output({ enum: ['Brest', null] }).body },
    },
    'two definitions that hold each other': {
      ...output(to('a'), { $defs: { a: closed({ b: to('b') }), b: closed({ a: to('a') }) } }),
      at: `${SCHEMA}/$defs/b/properties/a/$ref`,
      underlines: '"#/$defs/a"',
      message: /refers to itself/,
    },
    'a reference to the top': {
      ...output({ type: 'array', items: { $ref: '#' } }),
      at: `${SCHEMA}/properties/port/items/$ref`,
      underlines: '"#"',
      message: /refers to itself/,
    },
    'too many optional properties': {
      ...output(closed(many(25, STRING), { required: [] })),
      at: SCHEMA,
      underlines: '"schema"',
      message: /25 optional properties/,
    },
    'too many choices of type': {
      ...output(closed(many(17, { type: ['string', 'null'] }))),
      at: SCHEMA,
      underlines: '"schema"',
      message: /17 properties with a choice/,
    },
    'an empty string in an enum': {
      ...gemini(looseProperty({ ...STRING, enum: ['Brest', ''] })),
      at: `${PORT}/enum/1`,
      underlines: '""',
      severity: 'warning',
      message: /empty string/,
    },
    'a number in an enum': {
      ...gemini(looseProperty({ type: 'integer', enum: [7] })),
      at: `${PORT}/enum/0`,
      underlines: '7',
      severity: 'warning',
      message: /not a string/,
    },
    'properties on a string': {
      ...gemini(looseProperty({ ...STRING, properties: {} })),
      at: `${PORT}/properties`,
      underlines: '"properties"',
      severity: 'warning',
      message: /not an object/,
      suggestions: { 'Remove "properties"': gemini(looseProperty(STRING)).body },
    },
    'required names with no properties': {
      ...gemini(looseProperty({ type: 'object', required: ['name'] })),
      at: `${PORT}/required`,
      underlines: '"required"',
      severity: 'warning',
      message: /without "properties"/,
      suggestions: { 'Remove "required"': gemini(looseProperty({ type: 'object' })).body },
    },
  },
});
