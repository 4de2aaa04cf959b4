import assert from 'node:assert/strict';
import { lintBody, testRule } from '../../rule-tester';
import { looseProperty, PORT, strictProperty, STRING } from '../requests';

const suggestionFor = (type) => ({ 'Make it an array of strings': looseProperty({ type, items: STRING }) });

testRule('array-items', {
  clean: {
    'any items': looseProperty({ type: 'array', items: {} }),
    'a server that does not mind': { provider: 'ollama', body: looseProperty({ type: 'array' }) },
  },
  flagged: {
    'an array': {
      body: looseProperty({ type: 'array' }),
      at: `${PORT}/items`,
      underlines: '"port"',
      message: /"items"/,
      suggestions: suggestionFor('array'),
    },
    'an array among other types': {
      body: looseProperty({ type: ['string', 'array'] }),
      at: `${PORT}/items`,
      underlines: '"port"',
      message: /"items"/,
      suggestions: suggestionFor(['string', 'array']),
    },
    'a tuple': {
      body: looseProperty({ type: 'array', prefixItems: [STRING] }),
      at: `${PORT}/items`,
      underlines: '"port"',
      message: /even beside/,
    },
  },
});

describe('a tuple in a strict schema', () => {
  it('is one finding', () => {
    const { findings } = lintBody(strictProperty({ type: 'array', prefixItems: [STRING] }));
    assert.deepEqual(
      findings.map(({ rule }) => rule),
      ['array-items'],
    );
    assert.match(findings[0].message, /has no tuples/);
  });
});
