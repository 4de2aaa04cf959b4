import { testRule } from '../../rule-tester';
import { closed, looseProperty, PORT, ROOT, strictProperty, STRING } from '../requests';

const open = { additionalProperties: undefined };
const closing = {
  'Set "additionalProperties" to false': strictProperty({ type: 'object', additionalProperties: false }),
};

testRule('strict-object', {
  clean: { 'closed objects': strictProperty(closed({})), 'a loose schema': looseProperty({ type: 'object' }) },
  flagged: {
    'a map written with empty properties': {
      body: strictProperty({ type: 'object', properties: {} }),
      at: `${PORT}/additionalProperties`,
      underlines: '"port"',
      message: /every object needs/,
      suggestions: {
        'Set "additionalProperties" to false': strictProperty({
          type: 'object',
          properties: {},
          additionalProperties: false,
        }),
      },
    },
    'the root': {
      body: strictProperty(STRING, open),
      at: `${ROOT}/additionalProperties`,
      underlines: '"parameters"',
      message: /every object/,
      fixed: strictProperty(STRING),
    },
    'a definition': {
      body: strictProperty(STRING, { $defs: { A: closed({ name: STRING }, open) } }),
      at: `${ROOT}/$defs/A/additionalProperties`,
      underlines: '"A"',
      message: /every object/,
      fixed: strictProperty(STRING, { $defs: { A: closed({ name: STRING }) } }),
    },
    'the keyword among the properties': {
      body: strictProperty(STRING, { ...open, properties: { port: STRING, additionalProperties: false } }),
      at: `${ROOT}/additionalProperties`,
      underlines: '"parameters"',
      message: /every object/,
      fixed: strictProperty(STRING),
    },
    'a map, once': {
      body: strictProperty({ type: 'object', additionalProperties: { type: 'object' } }),
      at: `${PORT}/additionalProperties`,
      underlines: '"additionalProperties"',
      message: /maps/,
      suggestions: closing,
    },
    'a free-form object, whose meaning closing would change': {
      body: strictProperty({ type: 'object' }),
      at: `${PORT}/additionalProperties`,
      underlines: '"port"',
      message: /every object/,
      suggestions: closing,
    },
    'an empty object on DeepSeek': {
      provider: 'deepseek',
      body: strictProperty(closed({})),
      at: `${PORT}/properties`,
      underlines: '{}',
      severity: 'warning',
      message: 'In a strict schema, DeepSeek needs each inner object to have properties.',
    },
  },
});
