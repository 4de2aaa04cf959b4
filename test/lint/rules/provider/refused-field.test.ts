import { chat, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

testRule('refused-field', {
  clean: {
    'a field that the provider takes': chat('gpt-4o', { seed: 1 }),
    null: { provider: 'gemini', body: chat('m', { seed: null }) },
  },
  flagged: {
    'a field with an effect': {
      provider: 'gemini',
      body: chat('m', { seed: 1 }),
      at: '/seed',
      underlines: '"seed"',
      message: 'Gemini refuses "seed".',
      suggestions: { 'Remove "seed"': chat('m') },
    },
    'a field without one': {
      provider: 'gemini',
      body: chat('m', { store: false }),
      at: '/store',
      underlines: '"store"',
      message: /refuses/,
      fixed: chat('m'),
    },
    'logprobs and their count as one': {
      provider: 'groq',
      body: chat('m', { logprobs: true, top_logprobs: 2 }),
      at: '/logprobs',
      underlines: 'true',
      message: /refuses/,
      suggestions: { 'Remove "logprobs" and "top_logprobs"': chat('m') },
    },
    'a field that has another name': {
      provider: 'mistral',
      body: chat('m', { seed: 1 }),
      at: '/seed',
      underlines: '"seed"',
      message: 'Mistral refuses "seed". Use "random_seed".',
      fixed: chat('m', { random_seed: 1 }),
    },
    'usage in a Responses stream': {
      kind: 'responses',
      body: responses('gpt-6-sol', { stream: true, stream_options: { include_usage: true } }),
      at: '/stream_options/include_usage',
      underlines: '"include_usage"',
      message: /last event/,
      fixed: responses('gpt-6-sol', { stream: true }),
    },
  },
});
