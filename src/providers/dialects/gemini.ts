import { refuses, takes } from '../fact';
import type { Provider } from '../provider';

export const gemini: Provider = {
  id: 'gemini',
  name: 'Gemini',
  baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
  keyVariable: 'GEMINI_API_KEY',
  kinds: ['chat'],
  unconfirmedKinds: ['completion', 'responses'],
  unknownFields: 'refused',
  takesIncludeUsage: true,
  replay: { members: ['extra_content'], onlyOwnCallsIn: 'chat', namedResults: true },
  ownModels: /^(models\/)?gemini-[^:/]+$/,
  requirements: {
    error: ['no-stray-fields', 'one-token-limit'],
    warning: ['array-items', 'missing-thought-signature'],
    off: ['lowercase-types'],
  },
  facts: () => ({
    chat: [
      takes('extra_body extra_body.google messages[].extra_content messages[].tool_calls[].extra_content'),
      takes('messages[].role', { values: ['model'] }),
      refuses(`store metadata seed logit_bias logprobs top_logprobs frequency_penalty prediction verbosity
        safety_identifier prompt_cache_key`),
    ],
  }),
  families: [
    { models: /gemini-\d/, requirements: { error: ['missing-thought-signature'] } },
    { models: /gemini-[0-2]\b/, requirements: { off: ['missing-thought-signature'] } },
  ],
};
