import { asNumber, asString, type JsonObject } from '../json/value';
import { APIS } from '../kinds';
import { estimateInputTokens } from '../lint/tokens';
import { costOf, type BilledTokens, type Billing } from '../providers/cost';
import { counted } from '../text/wording';
import { describeCost } from './describe';
import { countPrompts } from './prepare';
import { redactorFor } from './redactor';
import type { PreparedRequest } from './types';

/** What some requests will take. Costs are US dollars at list prices. */
export interface Estimate {
  requests: number;
  /** How many go to each URL, which has any key hidden. */
  destinations: Record<string, number>;
  /** Of their text. */
  inputTokens: number;
  /** If all input is cached and nothing is answered. */
  least: number;
  /** Leaves out the requests that are counted under `noPrice` and `noMaximum`. */
  most: number;
  noPrice: number;
  /** These set no token limit, so `most` takes the model's longest answer for them. */
  noLimit: number;
  /** These have a price, but nothing limits their cost: see `mostCostOf`. */
  noMaximum: number;
}

/** For what a server puts around the prompt, such as its chat template. */
const TEMPLATE_TOKENS = 500;
const CLIENT_TOOLS = ['function', 'custom', 'namespace'];

export const noEstimate = (): Estimate => ({
  requests: 0,
  destinations: {},
  inputTokens: 0,
  least: 0,
  most: 0,
  noPrice: 0,
  noLimit: 0,
  noMaximum: 0,
});

/** Adds a request to an estimate. `serviceTier`, such as `batch`, replaces the request's own. */
export function addToEstimate(estimate: Estimate, request: PreparedRequest, serviceTier?: string): Estimate {
  const body = JSON.parse(request.body) as JsonObject;
  const url = redactorFor(request.destination).hideInUrl(request.url);
  const input = estimateInputTokens(request.kind, body);
  const least = costOf(request.pricedAs, { input, cached: input }, billingOf(request, body, serviceTier));
  const most = mostCostOf(request, serviceTier, body);
  estimate.requests += 1;
  estimate.destinations[url] = (estimate.destinations[url] ?? 0) + 1;
  estimate.inputTokens += input;
  estimate.least += least ?? 0;
  if (typeof most === 'number') estimate.most += most;
  else estimate[most] += 1;
  if (limitOf(request, body) === undefined) estimate.noLimit += 1;
  return estimate;
}

/**
 * The most that a request can cost, or why that is unknown. There is no maximum for built-in tools and audio, which are
 * billed apart, or where neither the request nor the model's data limits the tokens.
 */
export function mostCostOf(
  request: PreparedRequest,
  serviceTier?: string,
  body = JSON.parse(request.body) as JsonObject,
): number | 'noPrice' | 'noMaximum' {
  const { kind, pricedAs: model, choices } = request;
  const cost = (tokens: BilledTokens): number | undefined =>
    costOf(model, tokens, billingOf(request, body, serviceTier));
  if (!model || cost({ input: 0 }) === undefined) return 'noPrice';
  if (model.price!.input === 0 && model.price!.output === 0) return 0;

  const { parts, items, tools } = APIS[kind].read(body);
  const isBilledApart =
    tools.some(({ type = 'function' }) => !CLIENT_TOOLS.includes(type)) ||
    parts.some(({ media }) => media?.medium === 'audio') ||
    (body.audio ?? body.web_search_options) != null;
  const hasUnseenInput =
    parts.some(({ media }) => media) ||
    items.some(({ item }) => item.type === 'item_reference' || item.type === 'reasoning') ||
    APIS[kind].storedInputFields.some((field) => body[field] != null);
  const prompts = countPrompts(body);
  // No token is shorter than a byte, whatever the vocabulary.
  const written = hasUnseenInput ? Infinity : Buffer.byteLength(request.body) + TEMPLATE_TOKENS;
  const input = Math.min(written, prompts * (model.maxInput ?? model.contextWindow ?? Infinity));
  const answers = Math.max(choices, prompts * (asNumber(body.best_of) ?? 1));
  const output = answers * (limitOf(request, body) ?? model.maxOutput ?? model.contextWindow ?? Infinity);
  if (isBilledApart || input + output === Infinity) return 'noMaximum';
  return Math.max(cost({ input, output }) ?? Infinity, cost({ input, cacheWrite: input, output }) ?? Infinity);
}

/** Local servers take a limit below 1 to mean none. */
const limitOf = ({ kind }: PreparedRequest, body: JsonObject): number | undefined =>
  APIS[kind].limitFields.map((field) => asNumber(body[field])).find((limit) => limit !== undefined && limit > 0);

function billingOf({ cacheTtl }: PreparedRequest, body: JsonObject, serviceTier: string | undefined): Billing {
  return { at: new Date(), cacheTtl, serviceTier: serviceTier ?? asString(body.service_tier) };
}

/** The tokens and the cost, a sentence each. */
export function describeEstimate({
  requests,
  inputTokens,
  least,
  most,
  noPrice,
  noLimit,
  noMaximum,
}: Estimate): string[] {
  const some = (count: number): string =>
    requests === 1 ? 'The request has' : `${counted(count, 'request')} ${count === 1 ? 'has' : 'have'}`;
  const [from, to] = [least, most].map((dollars) => describeCost(dollars, true));
  const range =
    noPrice + noMaximum === 0
      ? `${from} to ${to}`
      : noPrice + noMaximum === requests
        ? `at least ${from}`
        : `${from} to ${to}, plus what is unknown`;
  return [
    `Input: about ${counted(inputTokens, 'token')}.`,
    `Cost: ${noPrice === requests && requests > 0 ? 'unknown' : range}.`,
    noPrice > 0 && `${some(noPrice)} no known price.`,
    noLimit > 0 && `${some(noLimit)} no token limit.`,
    noMaximum > 0 && `${some(noMaximum)} no known maximum cost.`,
  ].filter((line) => line !== false);
}
