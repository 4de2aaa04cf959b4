import { ignores, refuses, takes } from '../fact';
import type { Provider } from '../provider';

export const anthropic: Provider = {
  id: 'anthropic',
  name: 'Anthropic',
  baseUrl: 'https://api.anthropic.com/v1',
  keyVariable: 'ANTHROPIC_API_KEY',
  kinds: ['chat'],
  unknownFields: 'ignored',
  takesIncludeUsage: true,
  ownModels: /^claude-[^:/@]+$/,
  requirements: { hint: ['system-first'] },
  facts: () => ({
    all: [refuses('n', { max: 1 }), ignores('temperature', { max: 1, advice: 'It uses 1.', rule: 'provider-limit' })],
    chat: [
      takes(`thinking thinking.budget_tokens thinking.clear_thinking messages[].cache_control
        messages[].content[].cache_control tools[].cache_control`),
      takes('thinking.type', { values: ['adaptive'] }),
      ignores(
        'response_format seed frequency_penalty presence_penalty logprobs top_logprobs logit_bias metadata store',
      ),
      ignores('tools[].function.strict', {
        values: [true],
        advice: 'The arguments may not match the schema.',
        rule: 'ignored-strict',
      }),
    ],
  }),
};
