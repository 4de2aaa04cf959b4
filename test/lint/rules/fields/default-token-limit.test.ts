import { completion } from '../../bodies';
import { testRule } from '../../rule-tester';

const unlimited = completion('m', { max_tokens: undefined });

testRule('default-token-limit', {
  defaults: { kind: 'completion', provider: 'vllm' },
  clean: { 'a limit': completion('m'), 'a server with another default': { provider: 'llama.cpp', body: unlimited } },
  flagged: {
    'no limit': {
      body: unlimited,
      at: '/max_tokens',
      underlines: '{',
      message: /stops after 16 tokens/,
      suggestions: { 'Set "max_tokens" to 256': completion('m', { max_tokens: 256 }) },
    },
  },
});
