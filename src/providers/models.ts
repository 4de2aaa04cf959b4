import { KINDS, type Kind } from '../kinds/kind';
import { catalogOf, CLAIMS, undated, type Claim } from './catalog';
import { PROVIDER_IDS, type Provider, type ProviderId } from './provider';
import { PROVIDERS, vendorOfModel } from './providers';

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
export interface Rates {
  input: number;
  cached?: number;
  cacheWrite?: number;
  output: number;
}

export interface Price extends Rates {
  /** With more input tokens than this, the whole request costs more. */
  longContext?: number;
  /** What it then costs. Without this, input costs twice as much, and output half as much again. */
  long?: Rates;
  /** By service tier, and for `batch`. */
  tiers?: Record<string, Rates & { long?: Rates }>;
}

/** What is known of a model. Whatever is absent is unknown, and no rule draws a conclusion from it. */
export interface Model {
  id: string;
  /** The vendor's model that this is, or is like. */
  origin?: { vendor: ProviderId; id: string };
  /** Another provider than its vendor serves it. */
  isBorrowed?: boolean;
  /** What has only one source, or could differ at this deployment, and so supports only a warning. */
  unconfirmed?: readonly Claim[];
  /** Left out of lists, as an alias or a model that may be gone. */
  hidden?: boolean;
  /** What it is for, if not for text. Ends "... is for". */
  purpose?: string;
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
  /** The one mode in which a DeepSeek model reads `top_p`. */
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
export type ModelOverride = Partial<Omit<Model, 'id' | 'origin' | 'isBorrowed' | 'unconfirmed'>> & { like?: string };

export type ModelOverrides = Record<string, ModelOverride>;

/**
 * A vendor's facts hold at that vendor, and with less certainty at a gateway that is known to pass the id on. Elsewhere
 * the same id can be any deployment or local file. The user's entries hold everywhere. The result has the id as it was
 * asked for.
 */
export function findModel(id: string, provider: ProviderId, overrides: ModelOverrides = {}): Model | undefined {
  const key = keyIn(overrides, id);
  if (key === undefined) return servedBy(PROVIDERS[provider], id);
  // Leaving out each entry once it is followed ends a circle of them.
  const { [key]: entry, ...others } = overrides;
  const { like, ...own } = entry!;
  const base = like === undefined ? servedBy(PROVIDERS[provider], id) : likeness(like, provider, others);
  return {
    kinds: KINDS,
    ...base,
    hidden: false,
    ...own,
    id,
    unconfirmed: base?.unconfirmed?.filter((claim) => !(claim in own)),
  };
}

const keyIn = (overrides: ModelOverrides, id: string): string | undefined =>
  [id, baseOf(id), undated(baseOf(id))].find((name) => Object.hasOwn(overrides, name));

/** Adds the date that a server gave for a model. A date that the user wrote still wins. */
export function withShutdown(id: string, shutdown: string, overrides: ModelOverrides = {}): ModelOverrides {
  const key = keyIn(overrides, id);
  return { ...overrides, [id]: { shutdown, ...(key !== undefined && overrides[key]) } };
}

/** The user's models, then the provider's, newest version first. Retired and hidden ones are included. */
export function modelsOf(provider: ProviderId, overrides: ModelOverrides = {}): Model[] {
  const ids = new Set([...Object.keys(overrides), ...(catalogOf(provider)?.ids ?? [])]);
  return [...ids].flatMap((id) => findModel(id, provider, overrides) ?? []);
}

/** `today` is YYYY-MM-DD. */
export function isRetired({ shutdown }: Model, today: string): boolean {
  return shutdown !== undefined && shutdown <= today;
}

/** Whether it belongs in a list of models to choose from. */
export const isOnOffer = (model: Model, today: string): boolean =>
  !model.hidden && !model.purpose && !isRetired(model, today);

/** The provider whose model an id names. That is most often its vendor, whose data is then the only one to load. */
export function providerOfModel(id: string): ProviderId | undefined {
  const likeliest = vendorOfModel(id)?.id ?? [];
  const vendorsFirst = PROVIDER_IDS.toSorted(
    (a, b) => Number(!!PROVIDERS[a].upstream) - Number(!!PROVIDERS[b].upstream),
  );
  return [likeliest, vendorsFirst].flat().find((provider) => lookUp(id, provider));
}

function servedBy(provider: Provider, id: string): Model | undefined {
  const own = lookUp(id, provider.id);
  const upstream = provider.upstream?.(id);
  const vendors = upstream && lookUp(upstream.id, upstream.vendor);
  if (!vendors) return own && provider.upstream ? { ...adapted(own, provider), unconfirmed: CLAIMS } : own;
  const { price, shutdown, successor } = own ?? {};
  // A gateway may keep a model that its vendor is ending, but that is not one to start with.
  const hidden = vendors.shutdown !== undefined || vendors.hidden;
  return { ...borrowed(vendors, provider), id, hidden, price, shutdown, successor, unconfirmed: CLAIMS };
}

function lookUp(id: string, vendor: ProviderId): Model | undefined {
  const row = catalogOf(vendor)?.find(baseOf(id));
  if (!row) return undefined;
  // A fine-tune has a price of its own.
  return { ...row, id, origin: { vendor, id }, ...(id.startsWith('ft:') && { price: undefined }) };
}

function likeness(like: string, provider: ProviderId, overrides: ModelOverrides): Model | undefined {
  const model = findModel(like, providerOfModel(like) ?? provider, overrides);
  return !model?.origin || model.origin.vendor === provider ? model : borrowed(model, PROVIDERS[provider]);
}

/** Other hosts have prices of their own, and retire models on other days. */
function borrowed(model: Model, host: Provider): Model {
  return { ...adapted(model, host), isBorrowed: true, price: undefined, shutdown: undefined, successor: undefined };
}

/** A gateway that adapts options translates between the kinds too, and fits the effort and the limit to the model. */
function adapted(model: Model, { adaptsOptions }: Provider): Model {
  if (!adaptsOptions) return model;
  const kinds = model.kinds.length > 0 ? KINDS : [];
  return { ...model, kinds, maxOutput: undefined, efforts: undefined, chatTools: undefined, streams: undefined };
}

/** The model that a fine-tune was made from. Gemini's API lists its models with a prefix. */
export const baseOf = (id: string): string => /^ft:([^:]+)/.exec(id)?.[1] ?? id.replace(/^models\//, '');
