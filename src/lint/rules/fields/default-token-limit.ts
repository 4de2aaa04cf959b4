import { setting } from '../../mends';
import type { Rule } from '../../rule';

export const defaultTokenLimit: Rule = {
  id: 'default-token-limit',
  severity: 'hint',
  summary: 'A completion with no token limit stops after 16 tokens.',
  kinds: ['completion'],
  *check({ body, provider }) {
    if (body.max_tokens !== undefined || !['openai', 'azure', 'vllm', 'generic'].includes(provider.id)) return;
    yield {
      path: ['max_tokens'],
      message: `Without "max_tokens", the answer ${provider.id === 'generic' ? 'may stop' : 'stops'} after 16 tokens.`,
      suggestions: [setting(['max_tokens'], 256)],
    };
  },
};
