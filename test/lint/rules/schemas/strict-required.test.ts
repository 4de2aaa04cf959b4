import { testRule } from '../../rule-tester';
import { closed, looseProperty, ROOT, strictProperty, STRING, withFormat } from '../requests';

const optional = (port) => strictProperty(port, { required: undefined });
const suggestionsFor = (port, nullable) => ({
  'Require them': strictProperty(port),
  'Require them, but allow null': strictProperty(nullable),
});
const choice = { ...STRING, enum: ['Brest'] };
const nullable = { type: ['string', 'null'] };
const nested = (required) =>
  withFormat(closed({ tides: { type: 'array', items: closed({ at: STRING, height: nullable }, { required }) } }));

testRule('strict-required', {
  defaults: { at: `${ROOT}/required`, message: 'A strict schema must list every property in "required". Add "port".' },
  clean: {
    'all required': strictProperty(STRING),
    'a loose schema': looseProperty(STRING),
    'a router': { provider: 'openrouter', body: optional(STRING) },
  },
  flagged: {
    'no list': { body: optional(STRING), suggestions: suggestionsFor(STRING, nullable), underlines: '"parameters"' },
    'an enum on DeepSeek': {
      provider: 'deepseek',
      body: optional(choice),
      suggestions: suggestionsFor(choice, { anyOf: [choice, { type: 'null' }] }),
      underlines: '"parameters"',
    },
    'a nullable property deep in a format': {
      kind: 'responses',
      body: nested(['at']),
      at: '/text/format/schema/properties/tides/items/required',
      underlines: '"required"',
      message: /"height"/,
      suggestions: { 'Require them': nested(['at', 'height']) },
    },
  },
});
