import type { Model } from './models';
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
  /** The tier that served the request, which a reply states. */
  serviceTier?: string;
  /** `prompt_cache_options.ttl` of the request. */
  cacheTtl?: string;
}

/** In US dollars at list prices. Absent when the price, the tier's price or every count is unknown. */
export function costOf(model: Model | undefined, usage: BilledTokens, billing: Billing): number | undefined {
  if (!model?.price || (usage.input === undefined && usage.output === undefined)) return undefined;
  const { priceFactor = () => 1 } = model.vendor ? PROVIDERS[model.vendor] : {};
  const factor = priceFactor(billing);
  if (factor === undefined) return undefined;

  const { price } = model;
  const { input = 0, cached = 0, cacheWrite = 0, output = 0 } = usage;
  const writePrice = price.cacheWrite ? price.cacheWrite * (billing.cacheTtl === '12h' ? 2 : 1) : price.input;
  const fresh = Math.max(0, input - cached - cacheWrite);
  const inputCost = fresh * price.input + cached * (price.cached ?? price.input) + cacheWrite * writePrice;
  const long = input > (price.longContext ?? Infinity);
  return (factor * (inputCost * (long ? 2 : 1) + output * price.output * (long ? 1.5 : 1))) / 1e6;
}
