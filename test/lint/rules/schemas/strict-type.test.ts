import { testRule } from '../../rule-tester';
import { looseProperty, PORT, strictProperty, STRING } from '../requests';

testRule('strict-type', {
  clean: { 'a choice': strictProperty({ anyOf: [STRING, { type: 'null' }] }), 'a loose schema': looseProperty({}) },
  flagged: {
    'only a description': {
      body: strictProperty({ description: 'Anything' }),
      at: `${PORT}/type`,
      underlines: '"port"',
      message: /needs a "type"/,
    },
    'any items': {
      body: strictProperty({ type: 'array', items: {} }),
      at: `${PORT}/items/type`,
      underlines: '"items"',
      message: /needs a "type"/,
    },
    true: { body: strictProperty(true), at: PORT, underlines: 'true', message: /needs a "type"/ },
    'a constant': {
      body: strictProperty({ const: 'Brest' }),
      at: `${PORT}/type`,
      underlines: '"port"',
      message: /"string"/,
      fixed: strictProperty({ const: 'Brest', ...STRING }),
    },
    'a mixed enum': {
      body: strictProperty({ enum: ['Brest', 1] }),
      at: `${PORT}/type`,
      underlines: '"port"',
      severity: 'warning',
      message: /needs a "type"/,
    },
  },
});
