import { KINDS, type Kind } from '../kinds/kind';
import { CATALOG } from './catalog';
import type { ProviderId } from './provider';

/** From least to most. */
export const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;

export type Effort = (typeof EFFORTS)[number];

/** What a request can ask for that only some models do. */
export const FEATURES = [
  'audio',
  'cache-options',
  'cache-retention',
  'choices',
  'flex',
  'images',
  'json-mode',
  'max-tokens',
  'memory-cache',
  'parallel-tool-calls',
  'prediction',
  'pro-mode',
  'reasoning-across-turns',
  'sampling',
  'stop',
  'structured-outputs',
  'system-messages',
  'tool-search',
  'tools',
  'verbosity',
  'web-search-options',
] as const;

export type Feature = (typeof FEATURES)[number];

/** US dollars per million tokens. */
export interface Price {
  input: number;
  cached?: number;
  cacheWrite?: number;
  output: number;
  /** With more input tokens than this, the whole request costs more. */
  longContext?: number;
}

/** What is known of a model. Whatever is absent is unknown, and no rule draws a conclusion from it. */
export interface Model {
  id: string;
  /** Whose model this is, or is like. */
  vendor?: ProviderId;
  kinds: readonly Kind[];
  /** Kinds on which the vendor's own sources disagree. */
  doubtfulKinds?: readonly Kind[];
  contextWindow?: number;
  maxInput?: number;
  maxOutput?: number;
  price?: Price;
  /** YYYY-MM-DD: the first day on which it no longer answers. */
  shutdown?: string;
  /** Has been seen to answer after its shutdown. */
  lingers?: boolean;
  successor?: string;
  /** Empty for a model that does not reason. */
  efforts?: readonly Effort[];
  defaultEffort?: Effort;
  /** When function tools work in a chat request, if not always. `effort-unset` also covers effort `none`. */
  chatTools?: 'always' | 'effort-none' | 'effort-unset' | 'unlikely' | 'never';
  /** The one mode in which a DeepSeek model heeds `top_p`. */
  topP?: 'thinking' | 'not-thinking';
  /** False for a model that cannot stream. */
  streams?: boolean;
  /** Answers only requests that have audio going in or out. */
  needsAudio?: boolean;
  /** A request that uses one of these is refused. */
  lacks?: readonly Feature[];
  /** The same on thinner evidence, which supports only a warning. */
  mayLack?: readonly Feature[];
}

/** An entry under `models` in llmreq.json. */
export type ModelOverride = Partial<Omit<Model, 'id' | 'vendor'>> & { like?: string };

export type ModelOverrides = Record<string, ModelOverride>;

/**
 * A vendor's facts hold only at that vendor: elsewhere the same id can be any deployment or local file. The user's
 * entries hold everywhere. The result has the id as it was asked for.
 */
export function findModel(id: string, provider: ProviderId, overrides: ModelOverrides = {}): Model | undefined {
  const listed = lookUp(id, provider);
  const key = [id, baseOf(id), undated(baseOf(id))].find((name) => Object.hasOwn(overrides, name));
  if (key === undefined) return listed;
  // Leaving out each entry once it is followed ends a circle of them.
  const { [key]: entry, ...others } = overrides;
  const { like, ...own } = entry!;
  return { kinds: KINDS, ...(like === undefined ? listed : likeness(like, provider, others)), ...own, id };
}

/** The user's models, then the vendor's, newest first. Retired ones are included. */
export function modelsOf(provider: ProviderId, overrides: ModelOverrides = {}): Model[] {
  const ids = new Set([...Object.keys(overrides), ...Object.keys(CATALOG[provider] ?? {})]);
  return [...ids].flatMap((id) => findModel(id, provider, overrides) ?? []);
}

/** `today` is YYYY-MM-DD. */
export function isRetired({ shutdown }: Model, today: string): boolean {
  return shutdown !== undefined && shutdown <= today;
}

function lookUp(id: string, vendor: ProviderId): Model | undefined {
  const rows = CATALOG[vendor] ?? {};
  const base = baseOf(id);
  const key = [base, undated(base)].find((name) => Object.hasOwn(rows, name));
  if (key === undefined) return undefined;
  const model = { id, vendor, ...rows[key]! };
  // A fine-tune has a price of its own.
  return base === id ? model : { ...model, price: undefined };
}

function likeness(like: string, provider: ProviderId, overrides: ModelOverrides): Model | undefined {
  const vendor = (Object.keys(CATALOG) as ProviderId[]).find((candidate) => lookUp(like, candidate));
  const model = findModel(like, vendor ?? provider, overrides);
  if (!model?.vendor || model.vendor === provider) return model;
  // Other hosts have prices of their own, and retire models on other days.
  return { ...model, price: undefined, shutdown: undefined, successor: undefined };
}

const baseOf = (id: string): string => /^ft:([^:]+)/.exec(id)?.[1] ?? id;

const undated = (id: string): string => id.replace(/-(\d{4}-\d\d-\d\d|\d{4})$/, '');
