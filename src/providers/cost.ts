import type { Model, Price, Rates } from './models';
import { PROVIDERS } from './providers';

/** Token counts. `input` includes the cached and the written ones, and `output` includes reasoning. */
export interface BilledTokens {
  input?: number;
  cached?: number;
  cacheWrite?: number;
  output?: number;
}

export interface Billing {
  at: Date;
  /** The tier that served the request, which a reply states, or `batch`. */
  serviceTier?: string;
  /** `prompt_cache_options.ttl` of the request. */
  cacheTtl?: string;
}

const STANDARD_TIERS = ['auto', 'default', 'standard', 'on_demand'];

/** In US dollars at list prices. Absent when the price, the tier's price or every count is unknown. */
export function costOf(model: Model | undefined, usage: BilledTokens, billing: Billing): number | undefined {
  if (!model?.price || (usage.input === undefined && usage.output === undefined)) return undefined;
  const { price, origin, isBorrowed } = model;
  const { input = 0, cached = 0, cacheWrite = 0, output = 0 } = usage;
  const { at, serviceTier = 'default', cacheTtl } = billing;
  const tier = STANDARD_TIERS.includes(serviceTier) ? undefined : serviceTier;
  const rates = ratesOf(price, tier, input > (price.longContext ?? Infinity));

  // A tier that the price does not state is left to the vendor's rule of thumb, if it has one.
  const unstated = price.tiers ? undefined : tier;
  const { priceFactor } = origin && !isBorrowed ? PROVIDERS[origin.vendor] : {};
  const factor = priceFactor ? priceFactor({ at, serviceTier: unstated }) : unstated && origin ? undefined : 1;
  if (!rates || factor === undefined) return undefined;

  const writePrice = rates.cacheWrite ? rates.cacheWrite * (cacheTtl === '12h' ? 2 : 1) : rates.input;
  const fresh = Math.max(0, input - cached - cacheWrite);
  const inputCost = fresh * rates.input + cached * (rates.cached ?? rates.input) + cacheWrite * writePrice;
  return (factor * (inputCost + output * rates.output)) / 1e6;
}

function ratesOf(price: Price, tier: string | undefined, isLong: boolean): Rates | undefined {
  const name = tier === 'fast' ? 'priority' : tier;
  const rates = name && price.tiers ? new Map(Object.entries(price.tiers)).get(name) : price;
  if (!rates || !isLong) return rates;
  if (rates.long ?? price.long) return rates.long;
  const { input, cached, cacheWrite, output } = rates;
  return {
    input: input * 2,
    cached: cached && cached * 2,
    cacheWrite: cacheWrite && cacheWrite * 2,
    output: output * 1.5,
  };
}
