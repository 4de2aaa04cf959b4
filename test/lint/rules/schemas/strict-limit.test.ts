import { testRule } from '../../rule-tester';
import { closed, PORT, ROOT, strictProperty, STRING, withParameters } from '../requests';

const names = (count, length = 1) => Array.from({ length: count }, (_, index) => String(index).padStart(length, 'p'));
const choosing = (count, length = 1) => strictProperty({ ...STRING, enum: names(count, length) });
const wide = (count) => withParameters(closed(Object.fromEntries(names(count).map((name) => [name, STRING]))), true);
const nest = (levels) => (levels === 0 ? STRING : closed({ a: nest(levels - 1) }));

testRule('strict-limit', {
  clean: {
    '5,000 properties': wide(5000),
    '1,000 values': choosing(1000),
    '250 long values': choosing(250, 100),
    'ten levels': withParameters(nest(10), true),
  },
  flagged: {
    '5,001 properties': {
      body: wide(5001),
      at: `${ROOT}/properties`,
      underlines: '"properties"',
      message: 'A strict schema may have 5000 properties in all; this one has 5001.',
    },
    '1,001 values': { body: choosing(1001), at: `${PORT}/enum`, underlines: '"enum"', message: /1000 enum values/ },
    '251 long values': {
      body: choosing(251, 100),
      at: `${PORT}/enum`,
      underlines: '"enum"',
      message: /15000 characters/,
    },
    'too much text': { body: choosing(200, 600), at: ROOT, underlines: '"parameters"', message: /120000 characters/ },
    'eleven levels': {
      body: withParameters(nest(11), true),
      at: ROOT + '/properties/a'.repeat(10),
      underlines: '"a"',
      severity: 'warning',
      message: /10 levels/,
    },
  },
});
