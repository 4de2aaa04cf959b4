import { KINDS } from '../../kinds/kind';
import { optional, takes } from '../fact';
import type { Provider } from '../provider';

export const openrouter: Provider = {
  id: 'openrouter',
  name: 'OpenRouter',
  baseUrl: 'https://openrouter.ai/api/v1',
  keyVariable: 'OPENROUTER_API_KEY',
  kinds: KINDS,
  unknownFields: 'ignored',
  takesIncludeUsage: true,
  replay: { members: ['reasoning_details', 'reasoning'], onlyFirstMember: true },
  facts: () => ({
    all: [
      takes(`models provider route preset transforms reasoning include_reasoning plugins usage cache_control debug
        session_id top_k top_a min_p repetition_penalty reasoning.enabled reasoning.exclude reasoning.max_tokens
        tools[].eager_input_streaming tools[].cache_control`),
      takes('tools[].type', { values: [/^openrouter:/] }),
      optional('model', { when: ({ body }) => 'models' in body || 'preset' in body }),
    ],
    chat: [
      takes(
        'messages[].reasoning messages[].reasoning_details messages[].cache_control messages[].content[].cache_control',
      ),
      takes('messages[].content[].type', { values: ['video_url', 'audio_url', 'input_video'] }),
    ],
    responses: [takes('input[].content[].cache_control'), optional('input[reasoning].id')],
  }),
};
