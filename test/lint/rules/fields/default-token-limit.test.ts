import { defaultTokenLimit } from '../../../../src/lint/rules/fields/default-token-limit';
import { completion } from '../../bodies';
import { testRule } from '../../rule-tester';

const unlimited = completion('m', { max_tokens: undefined });

testRule(defaultTokenLimit, {
  defaults: { kind: 'completion', provider: 'vllm' },
  clean: { 'a limit': completion('m'), 'a server with another default': { provider: 'llama.cpp', body: unlimited } },
  flagged: {
    'no limit': {
      body: unlimited,
      at: '/max_tokens',
      message: /stops after 16 tokens/,
      suggestions: { 'Set "max_tokens" to 256': completion('m', { max_tokens: 256 }) },
    },
  },
});
