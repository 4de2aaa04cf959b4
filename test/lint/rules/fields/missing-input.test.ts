import { responses } from '../../bodies';
import { testRule } from '../../rule-tester';

testRule('missing-input', {
  defaults: { kind: 'responses', at: '/input' },
  clean: {
    'an input': responses('gpt-6-sol'),
    'a stored response': { model: 'gpt-6-sol', previous_response_id: 'resp_1' },
    'instructions alone at DeepSeek': {
      provider: 'deepseek',
      body: { model: 'deepseek-flash', instructions: 'Greet.' },
    },
  },
  flagged: {
    'instructions alone at OpenAI': {
      body: { model: 'gpt-6-sol', instructions: 'Greet.' },
      message: /no "input"/,
      underlines: '{',
    },
    'an empty list': { body: responses('gpt-6-sol', { input: [] }), message: /no "input"/, underlines: '[]' },
    'an empty string': {
      body: responses('gpt-6-sol', { input: '' }),
      severity: 'warning',
      message: /no "input"/,
      underlines: '""',
    },
    'a null prompt': {
      kind: 'completion',
      provider: 'generic',
      body: { model: 'm', prompt: null },
      at: '/prompt',
      underlines: 'null',
      severity: 'warning',
      message: 'The prompt is null, so the model has nothing to continue.',
    },
    'a null prompt at DeepSeek': {
      kind: 'completion',
      provider: 'deepseek',
      body: { model: 'deepseek-flash', prompt: null },
      at: '/prompt',
      underlines: 'null',
      message: 'The prompt is null, so the model has nothing to continue.',
    },
  },
});
