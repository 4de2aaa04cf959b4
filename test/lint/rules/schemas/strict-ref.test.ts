import { testRule } from '../../rule-tester';
import { closed, PORT, strictProperty, STRING } from '../requests';

const $ref = '#/$defs/Port';
const defining = (port) => strictProperty(port, { $defs: { Port: closed({ name: STRING }) } });
const alone = { 'Keep only "$ref"': defining({ $ref }) };

testRule('strict-ref', {
  defaults: { at: `${PORT}/$ref` },
  clean: { 'a lone reference': defining({ $ref }), recursion: defining({ type: 'array', items: { $ref: '#' } }) },
  flagged: {
    'a description, which the fix keeps': {
      body: defining({ $ref, description: 'Where' }),
      message: /"description"/,
      fixed: defining({ anyOf: [{ $ref }], description: 'Where' }),
      suggestions: alone,
      underlines: '"$ref"',
    },
    'a type, once': {
      body: defining({ $ref, type: 'object' }),
      message: /"type"/,
      suggestions: alone,
      underlines: '"$ref"',
    },
    'a reference into a definition': {
      body: defining({ $ref: `${$ref}/properties/name` }),
      severity: 'warning',
      message: /top-level/,
      underlines: '"#/$defs/Port/properties/name"',
    },
  },
});
