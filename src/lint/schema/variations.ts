import { DIALECTS, isOwnField } from '../../providers/dialects';
import type { ProviderId } from '../../providers/providers';
import { asObject } from '../../request/json';
import type { Request } from '../rule';
import { placeOf, type Fault } from './faults';

/** Something that breaks the schemas, which describe OpenAI and DeepSeek, and that other servers take. */
interface Variation {
  /** Matches the fault's place. */
  at: RegExp;
  is: Fault['is'];
  /** `generic` could be any of these, so it shares their names and values, but a shape only where it is listed. */
  by: ProviderId[];
  values?: unknown[];
  when?: (fault: Fault, request: Request) => boolean;
}

const LOCAL: ProviderId[] = ['ollama', 'llama.cpp', 'vllm'];
const PART_TYPE = /^messages\[\]\.content\[\]\.type$/;

const holdsSchema = ({ parent }: Fault): boolean => asObject(parent)?.schema !== undefined;

/** As of 2026-12-31. Whole top-level fields are in the providers' dialects. */
const VARIATIONS: Variation[] = [
  { at: /\.cache_control$/, is: 'unknown', by: ['openrouter', 'anthropic'] },
  { at: /^messages\[\]\.reasoning(_details)?$/, is: 'unknown', by: ['openrouter', 'groq', ...LOCAL] },
  { at: /^messages\[\]\.(tool_calls\[\]\.)?extra_content$/, is: 'unknown', by: ['gemini'] },
  { at: PART_TYPE, is: 'value', by: ['openrouter', 'vllm'], values: ['video_url', 'audio_url', 'input_video'] },
  { at: PART_TYPE, is: 'value', by: ['mistral'], values: ['thinking', 'document_url', 'reference'] },
  {
    at: /^messages\[\]\.content\[\]\.image_url$/,
    is: 'type',
    by: ['mistral', 'ollama'],
    when: ({ value }) => typeof value === 'string',
  },
  { at: /^(tools\[\]|messages\[\]\.tool_calls\[\])\.type$/, is: 'missing', by: ['mistral'] },
  {
    at: /^tools\[\]\.type$/,
    is: 'value',
    by: ['openrouter'],
    when: ({ value }) => (value as string).startsWith('openrouter:'),
  },
  { at: /^tools\[\]\.eager_input_streaming$/, is: 'unknown', by: ['openrouter'] },
  { at: /^tool_choice$/, is: 'value', by: ['mistral'], values: ['any'] },
  { at: /^thinking\.(budget_tokens|clear_thinking)$/, is: 'unknown', by: ['anthropic'] },
  { at: /^thinking\.type$/, is: 'value', by: ['anthropic'], values: ['adaptive'] },
  // Z.ai takes a `thinking` that holds only options of its own.
  { at: /^thinking\.type$/, is: 'missing', by: ['generic'] },
  { at: /^reasoning\.(enabled|exclude|max_tokens)$/, is: 'unknown', by: ['openrouter'] },
  { at: /^reasoning_effort$/, is: 'value', by: ['groq'], values: ['default'] },
  { at: /^service_tier$/, is: 'value', by: ['groq'], values: ['on_demand', 'performance'] },
  { at: /^stream_options\.continuous_usage_stats$/, is: 'unknown', by: ['vllm'] },
  { at: /^model$/, is: 'missing', by: ['openrouter'], when: (_, { body }) => 'models' in body || 'preset' in body },
  {
    at: /^input\[\]\.id$/,
    is: 'missing',
    by: ['deepseek', 'openrouter', 'generic', ...LOCAL],
    when: ({ parent }) => asObject(parent)?.type === 'reasoning',
  },
  { at: /^response_format\.schema$/, is: 'unknown', by: ['llama.cpp'] },
  { at: /^response_format\.json_schema$/, is: 'missing', by: ['llama.cpp', 'generic'], when: holdsSchema },
  { at: /^response_format\.json_schema\.name$/, is: 'missing', by: ['llama.cpp', 'ollama'], when: holdsSchema },
  { at: /^logit_bias$/, is: 'type', by: ['llama.cpp', 'generic'], when: ({ value }) => Array.isArray(value) },
  { at: /^logit_bias\./, is: 'type', by: ['llama.cpp', 'generic'], values: [false] },
  { at: /^logit_bias\./, is: 'limit', by: ['llama.cpp'] },
  { at: /^max_(completion_)?tokens$/, is: 'limit', by: ['llama.cpp'], values: [-1] },
];

/** Whether a fault is no fault at this provider, or is left to the rule that knows the provider's own limit. */
export function isTolerated(fault: Fault, request: Request): boolean {
  const { id } = request.provider;
  const { is, value } = fault;
  const place = placeOf(fault.path);
  // SDKs write a field that is not set as null, and servers that pass over unknown fields pass over those too.
  const isUnset = fault.needless || (is === 'unknown' && value === null);
  if (isUnset && DIALECTS[id].unknownFields !== 'refused') return true;
  if (fault.path.length === 1 && isInDialect(fault, request)) return true;

  const isNameOrValue = is === 'unknown' || is === 'value';
  return VARIATIONS.some(
    (variation) =>
      variation.is === is &&
      (variation.by.includes(id) || (id === 'generic' && isNameOrValue)) &&
      variation.at.test(place) &&
      (variation.values?.includes(value) ?? true) &&
      (variation.when?.(fault, request) ?? true),
  );
}

function isInDialect({ is, path, error }: Fault, { kind, provider }: Request): boolean {
  const field = String(path[0]);
  const { ignoredFields, limits = [] } = DIALECTS[provider.id];
  if (is === 'limit' && error.keyword.startsWith('max')) {
    return limits.some(
      (limit) => limit.field === field && limit.max !== undefined && (limit.kinds?.includes(kind) ?? true),
    );
  }
  if (is !== 'unknown') return false;
  return isOwnField(provider.id, kind, field) || (ignoredFields?.[kind]?.includes(field) ?? false);
}
