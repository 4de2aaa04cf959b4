import { strictType } from '../../../../src/lint/rules/schemas/strict-type';
import { testRule } from '../../rule-tester';
import { looseProperty, PORT, strictProperty, STRING } from '../requests';

testRule(strictType, {
  clean: { 'a choice': strictProperty({ anyOf: [STRING, { type: 'null' }] }), 'a loose schema': looseProperty({}) },
  flagged: {
    'only a description': {
      body: strictProperty({ description: 'Anything' }),
      at: `${PORT}/type`,
      message: /needs a "type"/,
    },
    'any items': {
      body: strictProperty({ type: 'array', items: {} }),
      at: `${PORT}/items/type`,
      message: /needs a "type"/,
    },
    true: { body: strictProperty(true), at: PORT, message: /needs a "type"/ },
    'a constant': {
      body: strictProperty({ const: 'Brest' }),
      at: `${PORT}/type`,
      message: /"string"/,
      fixed: strictProperty({ const: 'Brest', ...STRING }),
    },
    'a mixed enum': {
      body: strictProperty({ enum: ['Brest', 1] }),
      at: `${PORT}/type`,
      severity: 'warning',
      message: /needs a "type"/,
    },
  },
});
