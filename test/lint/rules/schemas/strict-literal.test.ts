import { testRule } from '../../rule-tester';
import { looseProperty, PORT, strictProperty, STRING } from '../requests';

testRule('strict-literal', {
  clean: {
    'an apostrophe': strictProperty({ ...STRING, enum: ["L'Aber"] }),
    'a loose schema': looseProperty({ ...STRING, enum: ['6"'] }),
  },
  flagged: {
    'a quote': {
      body: strictProperty({ ...STRING, enum: ['5', '6"'] }),
      at: `${PORT}/enum/1`,
      underlines: '"6\\""',
      message: /double quote/,
    },
    'a line break': {
      body: strictProperty({ ...STRING, const: 'a\nb' }),
      at: `${PORT}/const`,
      underlines: '"a\\nb"',
      message: /line break/,
    },
    'null among strings': {
      body: strictProperty({ ...STRING, enum: ['Brest', null] }),
      at: `${PORT}/enum/1`,
      underlines: 'null',
      message: /"null"/,
    },
    'the wrong type, once': {
      body: strictProperty({ type: 'integer', enum: ['1', '2'] }),
      at: `${PORT}/enum/0`,
      underlines: '"1"',
      message: /"string"/,
    },
  },
});
