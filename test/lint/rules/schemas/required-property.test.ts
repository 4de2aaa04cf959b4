import { testRule } from '../../rule-tester';
import { closed, looseProperty, PORT, ROOT, strictProperty, STRING, withParameters } from '../requests';

const requiring = (required, strict = true) => withParameters(closed({ port: STRING }, { required }), strict);

testRule('required-property', {
  clean: {
    'its own properties': requiring(['port']),
    'properties from another part': looseProperty({
      allOf: [closed({ a: STRING }), { properties: {}, required: ['a'] }],
    }),
  },
  flagged: {
    'a typo, once': {
      body: requiring(['prot']),
      at: `${ROOT}/required/0`,
      underlines: '"prot"',
      message: /not one of the properties/,
      suggestions: { 'Use "port"': requiring(['port']) },
    },
    'a leftover in a loose schema': {
      body: requiring(['port', 'toString'], false),
      at: `${ROOT}/required/1`,
      underlines: '"toString"',
      severity: 'warning',
      message: /"toString"/,
      suggestions: { 'Remove it from "required"': requiring(['port'], false) },
    },
    'no properties at all': {
      body: strictProperty({ type: 'object', additionalProperties: false, required: ['a'] }),
      at: `${PORT}/required/0`,
      underlines: '"a"',
      message: /"a"/,
      suggestions: {
        'Remove it from "required"': strictProperty({ type: 'object', additionalProperties: false, required: [] }),
      },
    },
  },
});
