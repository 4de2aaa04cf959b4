import { testRule } from '../../rule-tester';
import { closed, looseProperty, strictProperty, STRING, withParameters } from '../requests';

testRule('ignored-strict', {
  defaults: { provider: 'anthropic' },
  clean: {
    'a loose function': looseProperty(STRING),
    'a strict one on OpenAI': { provider: 'openai', body: strictProperty(STRING) },
  },
  flagged: {
    'a strict function': {
      body: strictProperty(STRING),
      at: '/tools/0/function/strict',
      underlines: 'true',
      message: /ignores "strict"/,
      suggestions: { 'Remove "strict"': withParameters(closed({ port: STRING })) },
    },
  },
});
