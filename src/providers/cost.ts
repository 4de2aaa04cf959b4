import type { Model } from './models';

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

const TIER_FACTORS = new Map([
  ['auto', 1],
  ['default', 1],
  ['flex', 0.5],
  ['fast', 2],
  ['priority', 2],
]);

/** In US dollars at list prices. Absent when the price, the tier's price or every count is unknown. */
export function costOf(model: Model | undefined, usage: BilledTokens, billing: Billing): number | undefined {
  if (!model?.price || (usage.input === undefined && usage.output === undefined)) return undefined;
  const factor = factorOf(model, billing);
  if (factor === undefined) return undefined;

  const { price } = model;
  const { input = 0, cached = 0, cacheWrite = 0, output = 0 } = usage;
  const writePrice = price.cacheWrite ? price.cacheWrite * (billing.cacheTtl === '12h' ? 2 : 1) : price.input;
  const fresh = Math.max(0, input - cached - cacheWrite);
  const inputCost = fresh * price.input + cached * (price.cached ?? price.input) + cacheWrite * writePrice;
  const long = input > (price.longContext ?? Infinity);
  return (factor * (inputCost * (long ? 2 : 1) + output * price.output * (long ? 1.5 : 1))) / 1e6;
}

function factorOf({ vendor }: Model, { at, serviceTier = 'default' }: Billing): number | undefined {
  if (vendor === 'deepseek') return isDeepSeekPeak(at) ? 1 : 0.5;
  return vendor === 'openai' ? TIER_FACTORS.get(serviceTier) : 1;
}

/** Chinese public holidays are off-peak too. They are not known here, so on those days the cost is an upper bound. */
function isDeepSeekPeak(at: Date): boolean {
  const [day, hour] = [at.getUTCDay(), at.getUTCHours()];
  return day >= 1 && day <= 5 && ((hour >= 1 && hour < 4) || (hour >= 6 && hour < 10));
}
