import { testRule } from '../../rule-tester';
import { looseProperty, PORT, strictProperty, STRING } from '../requests';

const referring = ($ref) => strictProperty({ $ref }, { $defs: { Port: STRING, 'Tide table': STRING } });
const at = `${PORT}/$ref`;

testRule('dangling-ref', {
  clean: {
    'a definition': referring('#/$defs/Port'),
    'the root': referring('#'),
    'an encoded name': referring('#/$defs/Tide%20table'),
  },
  flagged: {
    'the wrong section': {
      body: referring('#/components/schemas/Port'),
      at,
      underlines: '"#/components/schemas/Port"',
      message: /points to nothing/,
      suggestions: { 'Use "#/$defs/Port"': referring('#/$defs/Port') },
    },
    'a name that every object inherits': {
      body: referring('#/$defs/constructor'),
      at,
      underlines: '"#/$defs/constructor"',
      message: /points to nothing/,
    },
    'a loose schema': {
      body: looseProperty({ $ref: '#/$defs/Port' }),
      at,
      underlines: '"#/$defs/Port"',
      severity: 'warning',
      message: /points to nothing/,
    },
    'another file': {
      body: referring('port.json'),
      at,
      underlines: '"port.json"',
      severity: 'warning',
      message: /do not fetch/,
    },
  },
});
