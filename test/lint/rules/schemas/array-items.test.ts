import { arrayItems } from '../../../../src/lint/rules/schemas/array-items';
import { testRule } from '../../rule-tester';
import { looseProperty, PORT, STRING } from '../requests';

const mend = (type) => ({ 'Make it an array of strings': looseProperty({ type, items: STRING }) });

testRule(arrayItems, {
  clean: {
    'any items': looseProperty({ type: 'array', items: {} }),
    'a misspelt "items"': looseProperty({ type: 'array', item: STRING }),
    'a server that does not mind': { provider: 'ollama', body: looseProperty({ type: 'array' }) },
  },
  flagged: {
    'an array': {
      body: looseProperty({ type: 'array' }),
      at: `${PORT}/items`,
      message: /"items"/,
      suggestions: mend('array'),
    },
    'an array among other types': {
      body: looseProperty({ type: ['string', 'array'] }),
      at: `${PORT}/items`,
      message: /"items"/,
      suggestions: mend(['string', 'array']),
    },
    'a tuple': {
      body: looseProperty({ type: 'array', prefixItems: [STRING] }),
      at: `${PORT}/items`,
      message: /even beside/,
      suggestions: {
        'Make it an array of strings': looseProperty({ type: 'array', items: STRING, prefixItems: [STRING] }),
      },
    },
  },
});
