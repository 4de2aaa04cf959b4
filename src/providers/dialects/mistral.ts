import { optional, refuses, takes } from '../fact';
import type { Provider } from '../provider';

export const mistral: Provider = {
  id: 'mistral',
  name: 'Mistral',
  baseUrl: 'https://api.mistral.ai/v1',
  keyVariable: 'MISTRAL_API_KEY',
  paths: { completion: '/fim/completions' },
  kinds: ['chat', 'completion'],
  unknownFields: 'refused',
  replay: { contentParts: true },
  ownModels: /^(mistral|ministral|magistral|codestral|devstral|pixtral)(-[a-z\d]+)*-(latest|\d{4})$/,
  requirements: { error: ['known-roles', 'no-stray-fields', 'part-shape'], warning: ['misplaced-prefix'] },
  facts: () => ({
    chat: [
      takes('random_seed safe_prompt prompt_mode'),
      takes('tool_choice', { values: ['any'] }),
      takes('messages[].content[].type', { values: ['thinking', 'document_url', 'reference'] }),
      takes('messages[].content[].image_url', { type: 'string' }),
      optional('tools[].type messages[].tool_calls[].type'),
      refuses('max_completion_tokens', { rename: 'max_tokens' }),
      refuses('seed', { rename: 'random_seed' }),
    ],
    completion: [takes('random_seed min_tokens'), refuses('seed', { rename: 'random_seed' })],
  }),
};
