import type { Kind } from '../request/kind';

export const PROVIDER_IDS = [
  'openai',
  'azure',
  'deepseek',
  'openrouter',
  'gemini',
  'anthropic',
  'groq',
  'mistral',
  'ollama',
  'llama.cpp',
  'vllm',
  'generic',
] as const;

export type ProviderId = (typeof PROVIDER_IDS)[number];

/** A dialect of the API, and how to reach those who speak it. What each takes in a body is in dialects.ts. */
export interface Provider {
  id: ProviderId;
  /** As written in messages. */
  name: string;
  /** The usual base URL, which makes the provider a ready endpoint. */
  baseUrl?: string;
  /** The vendor's own origins beside that of `baseUrl`. */
  otherOrigins?: string[];
  /** Holds the key for the vendor's own origins, which insist on one. */
  keyVariable?: string;
  /** Carries the bare key, in place of `Authorization: Bearer`. */
  keyHeader?: string;
  /** Matches the model ids that are this vendor's own, and not those of open weights that others serve too. */
  ownModels?: RegExp;
  /** Known to take `stream_options.include_usage`. */
  takesIncludeUsage?: boolean;
  /** Keeps Responses replies, so that `previous_response_id` works. */
  storesResponses?: boolean;
  /** Paths that differ from the API's usual ones. */
  paths?: Partial<Record<Kind, string>>;
}

/** As of 2026-12-31. */
export const PROVIDERS: Record<ProviderId, Provider> = {
  openai: {
    id: 'openai',
    name: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    otherOrigins: ['us', 'eu', 'ae', 'au', 'in', 'jp'].map((region) => `https://${region}.api.openai.com`),
    keyVariable: 'OPENAI_API_KEY',
    ownModels:
      /^(ft:.+|(gpt-([3-9]|audio)|chatgpt-|o[1-9](-|$)|codex-|computer-use-|(text-|code-)?(davinci|curie|babbage|ada)(-\d|$))[^:/]*)$/,
    takesIncludeUsage: true,
    storesResponses: true,
  },
  azure: { id: 'azure', name: 'Azure OpenAI', keyHeader: 'api-key', takesIncludeUsage: true, storesResponses: true },
  deepseek: {
    id: 'deepseek',
    name: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com',
    keyVariable: 'DEEPSEEK_API_KEY',
    ownModels: /^deepseek-(chat|reasoner|flash|v[4-9][\d.]*-(flash|pro)[^:/]*)$/,
    takesIncludeUsage: true,
  },
  openrouter: {
    id: 'openrouter',
    name: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyVariable: 'OPENROUTER_API_KEY',
    takesIncludeUsage: true,
  },
  gemini: {
    id: 'gemini',
    name: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    keyVariable: 'GEMINI_API_KEY',
    ownModels: /^(models\/)?gemini-[^:/]+$/,
    takesIncludeUsage: true,
  },
  anthropic: {
    id: 'anthropic',
    name: 'Anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    keyVariable: 'ANTHROPIC_API_KEY',
    ownModels: /^claude-[^:/@]+$/,
    takesIncludeUsage: true,
  },
  groq: { id: 'groq', name: 'Groq', baseUrl: 'https://api.groq.com/openai/v1', keyVariable: 'GROQ_API_KEY' },
  mistral: {
    id: 'mistral',
    name: 'Mistral',
    baseUrl: 'https://api.mistral.ai/v1',
    keyVariable: 'MISTRAL_API_KEY',
    ownModels: /^(mistral|ministral|magistral|codestral|devstral|pixtral)(-[a-z\d]+)*-(latest|\d{4})$/,
    paths: { completion: '/fim/completions' },
  },
  ollama: { id: 'ollama', name: 'Ollama', baseUrl: 'http://localhost:11434/v1', takesIncludeUsage: true },
  'llama.cpp': { id: 'llama.cpp', name: 'llama.cpp', baseUrl: 'http://localhost:9931/v1', takesIncludeUsage: true },
  vllm: { id: 'vllm', name: 'vLLM', baseUrl: 'http://localhost:8000/v1', takesIncludeUsage: true },
  generic: { id: 'generic', name: 'this server' },
};

export function vendorOfModel(model: string | undefined): Provider | undefined {
  return model === undefined ? undefined : Object.values(PROVIDERS).find(({ ownModels }) => ownModels?.test(model));
}

/** The vendor that runs exactly this origin. */
export function vendorOfOrigin(origin: string): Provider | undefined {
  return Object.values(PROVIDERS).find(
    ({ baseUrl, otherOrigins, keyVariable }) =>
      keyVariable && (baseUrl === origin || baseUrl?.startsWith(`${origin}/`) || otherOrigins?.includes(origin)),
  );
}
