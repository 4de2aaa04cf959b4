import { danglingRef } from '../../../../src/lint/rules/schemas/dangling-ref';
import { testRule } from '../../rule-tester';
import { looseProperty, PORT, strictProperty, STRING } from '../requests';

const referring = ($ref) => strictProperty({ $ref }, { $defs: { Port: STRING, 'Tide table': STRING } });
const at = `${PORT}/$ref`;

testRule(danglingRef, {
  clean: {
    'a definition': referring('#/$defs/Port'),
    'the root': referring('#'),
    'an encoded name': referring('#/$defs/Tide%20table'),
  },
  flagged: {
    'the wrong section': {
      body: referring('#/components/schemas/Port'),
      at,
      message: /leads nowhere/,
      suggestions: { 'Use "#/$defs/Port"': referring('#/$defs/Port') },
    },
    'a name that every object inherits': { body: referring('#/$defs/constructor'), at, message: /leads nowhere/ },
    'a loose schema': {
      body: looseProperty({ $ref: '#/$defs/Port' }),
      at,
      severity: 'warning',
      message: /leads nowhere/,
    },
    'another file': { body: referring('port.json'), at, severity: 'warning', message: /do not fetch/ },
  },
});
