import { refuses, takes } from '../fact';
import type { Provider } from '../provider';

export const groq: Provider = {
  id: 'groq',
  name: 'Groq',
  baseUrl: 'https://api.groq.com/openai/v1',
  keyVariable: 'GROQ_API_KEY',
  kinds: ['chat', 'responses'],
  unknownFields: 'unconfirmed',
  facts: () => ({
    all: [refuses('n', { max: 1 }), takes('service_tier', { values: ['on_demand', 'performance'] })],
    chat: [
      takes('reasoning_format include_reasoning search_settings messages[].reasoning messages[].reasoning_details'),
      takes('reasoning_effort', { values: ['default'] }),
      refuses('logprobs top_logprobs logit_bias'),
      refuses('messages[system].name messages[developer].name messages[user].name messages[assistant].name', {
        rule: 'message-name',
      }),
    ],
  }),
};
