import { chat, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

testRule('deprecated-field', {
  clean: {
    'another provider': { provider: 'deepseek', body: chat('deepseek-flash', { max_tokens: 5 }) },
    'the old limit beside a prediction': chat('gpt-4o', {
      max_tokens: 5,
      prediction: { type: 'content', content: 'a' },
    }),
  },
  flagged: {
    'the old limit': {
      body: chat('gpt-4o', { max_tokens: 5 }),
      at: '/max_tokens',
      underlines: `"max_tokens"`,
      message: 'OpenAI has deprecated "max_tokens". Use "max_completion_tokens".',
      fixed: chat('gpt-4o', { max_completion_tokens: 5 }),
    },
    'a seed': {
      body: chat('gpt-4o', { seed: 5 }),
      at: '/seed',
      underlines: '"seed"',
      message: 'OpenAI has deprecated "seed".',
    },
    'a saved prompt': {
      kind: 'responses',
      body: responses('gpt-6-sol', { prompt: { id: 'pmpt_1' } }),
      at: '/prompt',
      underlines: '"prompt"',
      severity: 'warning',
      message: /2026-11-30/,
    },
  },
});
