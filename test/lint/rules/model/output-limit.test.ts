import { chat, completion, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

testRule('output-limit', {
  clean: {
    'the maximum': chat('gpt-4o', { max_completion_tokens: 16_384 }),
    'an unknown maximum': chat('gpt-7', { max_completion_tokens: 1e6 }),
    'a limit that is ignored': { provider: 'deepseek', body: chat('deepseek-flash', { max_completion_tokens: 1e6 }) },
  },
  flagged: {
    'one more': {
      body: chat('gpt-4o', { max_tokens: 16_385 }),
      at: '/max_tokens',
      underlines: '16385',
      message: 'gpt-4o writes at most 16,384 tokens. Lower "max_tokens".',
      suggestions: { 'Set "max_tokens" to 16384': chat('gpt-4o', { max_tokens: 16_384 }) },
    },
    Responses: {
      kind: 'responses',
      body: responses('gpt-6-sol', { max_output_tokens: 2e5 }),
      at: '/max_output_tokens',
      underlines: '200000',
      severity: 'warning',
      message: /128,000/,
      suggestions: { 'Set "max_output_tokens" to 128000': responses('gpt-6-sol', { max_output_tokens: 128_000 }) },
    },
    "more than a user's model holds": {
      kind: 'completion',
      provider: 'vllm',
      models: { tiny: { contextWindow: 512 } },
      body: completion('tiny', { max_tokens: 600 }),
      at: '/max_tokens',
      underlines: '600',
      message: /512/,
      suggestions: { 'Set "max_tokens" to 512': completion('tiny', { max_tokens: 512 }) },
    },
  },
});
