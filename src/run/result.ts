import { costOf } from '../providers/cost';
import { asNumber, asObject, asString, isObject, type Json, type JsonObject } from '../json/value';
import { answersOf } from './answers';
import type { Exchange } from './exchange';
import { blameAdditions } from './failures/added';
import { answerWarnings, faultIn, isUnfinished } from './finish';
import type { ReadReply } from './reader';
import type { Failure, PreparedRequest, RunResult, Usage } from './types';

/** How an attempt ended. Its times are readings of `performance.now()`. */
export interface AttemptEnd extends Partial<ReadReply> {
  /** Of a later request, for a background response. */
  failure?: Failure;
  cancelled?: boolean;
  sawKey?: boolean;
  firstUpdateAt?: number;
  endedAt?: number;
}

/** Below this, the time between the first token and the last says more of the network than of the model. */
const SHORTEST_WRITING_MS = 50;

export function resultOf(
  request: PreparedRequest,
  exchange: Exchange,
  end: AttemptEnd,
  { startedAt, sentAt }: { startedAt: number; sentAt: number },
): RunResult {
  const { cancelled, sawKey, firstUpdateAt, endedAt = performance.now() } = end;
  const reply = exchange.redactor.hideInJson(end.reply);
  if (sawKey) dropLogprobs(reply);
  const answers = answersOf(request.kind, reply);
  const usage = usageOf(reply);
  const fault = end.fault ?? faultIn(answers, request, usage);
  const failure = cancelled
    ? undefined
    : (end.failure ?? (fault && exchange.failure(blameAdditions(request.added, fault))));
  const isWhole = !cancelled && !failure;

  const warnings = (end.warnings ?? []).map((warning) => exchange.redactor.hideAnyKey(warning));
  if (isWhole) warnings.push(...answerWarnings(answers, request, usage));
  if (sawKey) warnings.push('The answer held your key. It is hidden, and any log probabilities are left out.');

  const reported = asNumber(asObject(reply?.usage)?.cost);
  const billing = { at: new Date(startedAt), serviceTier: asString(reply?.service_tier), cacheTtl: request.cacheTtl };
  const estimate = usage && costOf(request.pricedAs, usage, billing);
  return {
    outcome: cancelled ? 'cancelled' : failure ? 'failed' : 'completed',
    reply,
    exactNumbers: end.exactNumbers,
    failure,
    warnings,
    model: asString(reply?.model) || undefined,
    fingerprint: asString(reply?.system_fingerprint) || undefined,
    requestId: exchange.requestId,
    finishReasons: answers.map(({ finishReason }) => (isUnfinished(finishReason) ? null : finishReason)),
    usage,
    cost: reported ?? estimate,
    costReported: reported === undefined ? undefined : true,
    startedAt,
    firstTokenMs: firstUpdateAt === undefined ? undefined : Math.round(firstUpdateAt - sentAt),
    totalMs: Math.round(endedAt - sentAt),
    tokensPerSecond: isWhole ? speedOf(usage, endedAt - sentAt, endedAt - (firstUpdateAt ?? endedAt)) : undefined,
  };
}

function usageOf(reply: JsonObject | undefined): Usage | undefined {
  const given = asObject(reply?.usage);
  if (!given) return undefined;
  const input = asObject(given.prompt_tokens_details) ?? asObject(given.input_tokens_details);
  const output = asObject(given.completion_tokens_details) ?? asObject(given.output_tokens_details);
  let usage: Usage | undefined;
  const note = (name: keyof Usage, count: Json | undefined): void => {
    if (typeof count === 'number') (usage ??= {})[name] = count;
  };
  note('input', given.prompt_tokens ?? given.input_tokens);
  note(
    'cached',
    input?.cached_tokens ?? given.prompt_cache_hit_tokens ?? given.cached_tokens ?? given.num_cached_tokens,
  );
  note('cacheWrite', input?.cache_write_tokens);
  note('output', given.completion_tokens ?? given.output_tokens);
  note('reasoning', output?.reasoning_tokens);
  return usage;
}

/** Reasoning may be done unseen before the first token, so with any of it the whole time counts. */
function speedOf(usage: Usage | undefined, totalMs: number, writingMs: number): number | undefined {
  if (!usage?.output) return undefined;
  const ms = usage.reasoning || writingMs < SHORTEST_WRITING_MS ? totalMs : writingMs;
  return Math.round((usage.output / ms) * 10_000) / 10;
}

/** They list an answer's tokens one by one, and so would spell a key that is hidden in its text. */
function dropLogprobs(value: Json | undefined): void {
  if (isObject(value) && value.logprobs) value.logprobs = null;
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(dropLogprobs);
}
