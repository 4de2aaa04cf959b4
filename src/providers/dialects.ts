import type { Kind } from '../request/kind';
import type { ProviderId } from './providers';

/** Top-level fields by kind of request. In the refused and ignored lists, `a.b` is a member of `a`. */
export type FieldsByKind = Partial<Record<Kind, string[]>>;

/** The values of a number, or the lengths of a list or string, that a provider takes. */
export interface Limit {
  field: string;
  kinds?: Kind[];
  /** What is counted, where the limit is not on a number. */
  of?: 'items' | 'characters';
  max?: number;
  /** An exclusive lower bound. */
  above?: number;
  /** What happens beyond the limit, if it is not a certain refusal. */
  beyond?: 'clamped' | 'doubtful';
}

/** What a provider takes in a body, where that differs from the request schemas. */
export interface Dialect {
  kinds: Kind[];
  /** Kinds that it may serve too. */
  unconfirmedKinds?: Kind[];
  unknownFields: 'refused' | 'ignored' | 'unconfirmed';
  /** Its own additions to OpenAI's fields. */
  extraFields: FieldsByKind;
  refusedFields?: FieldsByKind;
  /** Taken with status 200, to no effect. */
  ignoredFields?: FieldsByKind;
  /** Its own name for a field that it refuses or ignores. */
  ownNames?: Record<string, string>;
  limits?: Limit[];
}

const ALL: Kind[] = ['chat', 'completion', 'responses'];

const words = (text: string): string[] => text.trim().split(/\s+/);

const OPENAI_LIMITS: Limit[] = [
  { field: 'stop', of: 'items', max: 4 },
  { field: 'logprobs', kinds: ['completion'], max: 5 },
  { field: 'tools', of: 'items', kinds: ['chat'], max: 128 },
  { field: 'prompt_cache_key', of: 'characters', max: 64 },
  { field: 'user', of: 'characters', max: 64, beyond: 'doubtful' },
  { field: 'instructions', of: 'characters', kinds: ['responses'], max: 1_048_576 },
];

const ONE_CHOICE: Limit = { field: 'n', max: 1 };

const OPENROUTER_FIELDS = words(`
  models provider route preset transforms reasoning include_reasoning plugins usage cache_control debug session_id
  top_k top_a min_p repetition_penalty`);

const LLAMA_CPP_FIELDS = words(`
  top_k min_p typical_p top_n_sigma repeat_penalty repeat_last_n mirostat mirostat_tau mirostat_eta dry_multiplier
  dry_base dry_allowed_length dry_penalty_last_n dry_sequence_breakers xtc_probability xtc_threshold dynatemp_range
  dynatemp_exponent samplers grammar json_schema n_predict n_probs n_keep min_keep id_slot cache_prompt ignore_eos lora
  timings_per_token chat_template_kwargs reasoning_format`);

const VLLM_FIELDS = words(`
  top_k min_p repetition_penalty length_penalty min_tokens stop_token_ids include_stop_str_in_output ignore_eos
  skip_special_tokens truncate_prompt_tokens bad_words structured_outputs prompt_logprobs priority`);

const VLLM_GUIDES = words('guided_json guided_regex guided_choice guided_grammar guided_decoding_backend');

/** As of 2026-12-31. */
export const DIALECTS: Record<ProviderId, Dialect> = {
  openai: {
    kinds: ALL,
    unknownFields: 'refused',
    extraFields: {},
    refusedFields: { responses: ['stream_options.include_usage'] },
    limits: OPENAI_LIMITS,
  },
  azure: {
    kinds: ['chat', 'responses'],
    unconfirmedKinds: ['completion'],
    unknownFields: 'unconfirmed',
    extraFields: { chat: ['data_sources', 'user_security_context'] },
    limits: OPENAI_LIMITS.map((limit) => ({ ...limit, beyond: 'doubtful' })),
  },
  deepseek: {
    kinds: ALL,
    unknownFields: 'ignored',
    extraFields: { chat: ['thinking', 'user_id'] },
    ignoredFields: {
      chat: words(`
        max_completion_tokens frequency_penalty presence_penalty verbosity store prompt_cache_key prediction
        web_search_options`),
      completion: ['frequency_penalty', 'presence_penalty'],
      responses: words(`
        previous_response_id conversation store parallel_tool_calls max_tool_calls include stream_options background
        context_management service_tier metadata prompt_cache_key safety_identifier prompt truncation
        prompt_cache_retention reasoning.summary text.verbosity`),
    },
    ownNames: { max_completion_tokens: 'max_tokens' },
    limits: [
      { field: 'stop', of: 'items', max: 16 },
      { field: 'top_p', kinds: ['chat'], above: 0 },
      { field: 'tools', of: 'items', max: 128, beyond: 'doubtful' },
      { field: 'max_tokens', kinds: ['completion'], max: 4096, beyond: 'doubtful' },
      { ...ONE_CHOICE, kinds: ['chat'] },
    ],
  },
  openrouter: {
    kinds: ALL,
    unknownFields: 'ignored',
    extraFields: { chat: OPENROUTER_FIELDS, completion: OPENROUTER_FIELDS, responses: OPENROUTER_FIELDS },
  },
  gemini: {
    kinds: ['chat'],
    unconfirmedKinds: ['completion', 'responses'],
    unknownFields: 'refused',
    extraFields: { chat: ['extra_body'] },
    refusedFields: {
      chat: words(`
        store metadata seed logit_bias logprobs top_logprobs frequency_penalty prediction verbosity safety_identifier
        prompt_cache_key`),
    },
  },
  anthropic: {
    kinds: ['chat'],
    unknownFields: 'ignored',
    extraFields: { chat: ['thinking'] },
    ignoredFields: {
      chat: words(`
        response_format seed frequency_penalty presence_penalty logprobs top_logprobs logit_bias metadata store`),
    },
    limits: [ONE_CHOICE, { field: 'temperature', max: 1, beyond: 'clamped' }],
  },
  groq: {
    kinds: ['chat', 'responses'],
    unknownFields: 'unconfirmed',
    extraFields: { chat: ['reasoning_format', 'include_reasoning', 'search_settings'] },
    refusedFields: { chat: ['logprobs', 'top_logprobs', 'logit_bias'] },
    limits: [ONE_CHOICE],
  },
  mistral: {
    kinds: ['chat', 'completion'],
    unknownFields: 'refused',
    extraFields: { chat: ['random_seed', 'safe_prompt', 'prompt_mode'], completion: ['random_seed', 'min_tokens'] },
    refusedFields: { chat: ['max_completion_tokens', 'seed'], completion: ['seed'] },
    ownNames: { max_completion_tokens: 'max_tokens', seed: 'random_seed' },
  },
  ollama: {
    kinds: ALL,
    unknownFields: 'ignored',
    extraFields: { chat: ['reasoning'] },
    ignoredFields: {
      chat: ['max_completion_tokens', 'tool_choice', 'n', 'logit_bias', 'user'],
      completion: ['n', 'logit_bias', 'user', 'best_of', 'echo'],
      responses: ['previous_response_id', 'conversation'],
    },
    ownNames: { max_completion_tokens: 'max_tokens' },
  },
  'llama.cpp': {
    kinds: ALL,
    unknownFields: 'unconfirmed',
    extraFields: { chat: LLAMA_CPP_FIELDS, completion: LLAMA_CPP_FIELDS, responses: ['extra_params'] },
  },
  vllm: {
    kinds: ALL,
    unknownFields: 'ignored',
    extraFields: {
      chat: [
        ...VLLM_FIELDS,
        ...words(`
          chat_template chat_template_kwargs add_generation_prompt continue_final_message thinking_token_budget
          include_reasoning echo`),
      ],
      completion: [...VLLM_FIELDS, 'response_format'],
    },
    ignoredFields: { chat: VLLM_GUIDES, completion: VLLM_GUIDES },
  },
  generic: { kinds: ALL, unknownFields: 'unconfirmed', extraFields: {} },
};

/** A provider's own, except that an unknown server could speak any of them. */
export const possibleDialects = (id: ProviderId): Dialect[] =>
  id === 'generic' ? Object.values(DIALECTS) : [DIALECTS[id]];

/** Whether a top-level field is the provider's own addition. */
export function isOwnField(id: ProviderId, kind: Kind, field: string): boolean {
  return possibleDialects(id).some(({ extraFields }) => extraFields[kind]?.includes(field));
}

let owners: Map<string, ProviderId[]> | undefined;

/** The providers that add a top-level field, to any kind of request. */
export function ownersOf(field: string): readonly ProviderId[] {
  if (!owners) {
    owners = new Map();
    for (const id of Object.keys(DIALECTS) as ProviderId[]) {
      const extras = new Set(Object.values(DIALECTS[id].extraFields).flat());
      for (const extra of extras) owners.set(extra, [...(owners.get(extra) ?? []), id]);
    }
  }
  return owners.get(field) ?? [];
}
