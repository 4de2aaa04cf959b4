import { KINDS } from '../../kinds/kind';
import { ignores, optional, refuses, takes } from '../fact';
import type { Provider } from '../provider';

export const ollama: Provider = {
  id: 'ollama',
  name: 'Ollama',
  baseUrl: 'http://localhost:11434/v1',
  kinds: KINDS,
  unknownFields: 'ignored',
  takesIncludeUsage: true,
  replay: { members: ['reasoning_content', 'reasoning'] },
  requirements: { error: ['image-url', 'tool-arguments'] },
  facts: () => ({
    all: [
      refuses('messages[].content[].image_url.url input[].content[].image_url input[].output[].image_url', {
        values: [/^https?:\/\//i],
        what: "an image's web address",
        advice: 'Give the image as a base64 data URL.',
        rule: 'image-url',
      }),
    ],
    chat: [
      takes('reasoning messages[].reasoning messages[].reasoning_details'),
      takes('messages[].content[].image_url', { type: 'string' }),
      optional('response_format.json_schema.name', { when: ({ parent }) => parent.schema !== undefined }),
      ignores('max_completion_tokens', { rename: 'max_tokens' }),
      ignores('tool_choice n logit_bias user'),
    ],
    completion: [
      ignores('n logit_bias user best_of echo'),
      refuses('prompt', { type: 'array', what: 'a list as the prompt' }),
    ],
    responses: [
      optional('input[reasoning].id'),
      ignores('previous_response_id conversation', { advice: 'The model does not see the earlier turns.' }),
    ],
  }),
};
