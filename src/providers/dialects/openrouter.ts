import { KINDS } from '../../kinds/kind';
import { optional, takes } from '../fact';
import type { Provider, ProviderId } from '../provider';

/** By the part of an id before the slash. */
const VENDORS = new Map<string, ProviderId>([
  ['openai', 'openai'],
  ['anthropic', 'anthropic'],
  ['google', 'gemini'],
  ['x-ai', 'xai'],
  ['mistralai', 'mistral'],
  ['deepseek', 'deepseek'],
]);

/** Open weights, which other hosts serve by rules of their own. */
const OPEN_WEIGHTS = /^(gpt-oss|gemma)/;

function upstream(slug: string): ReturnType<NonNullable<Provider['upstream']>> {
  // A suffix, such as ":online" or "@preset/name", picks a route or settings for the same model.
  const [, author = '', name = ''] = /^~?([^/]+)\/([^:@]+)/.exec(slug) ?? [];
  const vendor = VENDORS.get(author);
  if (!vendor || OPEN_WEIGHTS.test(name)) return undefined;
  // Anthropic writes version 4.6 as 4-6.
  return { vendor, id: vendor === 'anthropic' ? name.replaceAll('.', '-') : name };
}

export const openrouter: Provider = {
  id: 'openrouter',
  name: 'OpenRouter',
  baseUrl: 'https://openrouter.ai/api/v1',
  keyVariable: 'OPENROUTER_API_KEY',
  kinds: KINDS,
  unknownFields: 'ignored',
  takesIncludeUsage: true,
  replay: { members: ['reasoning_details', 'reasoning'], onlyFirstMember: true },
  upstream,
  adaptsOptions: true,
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
