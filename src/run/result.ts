import { costOf } from '../providers/cost';
import { asNumber, asObject, asString, isObject, valueAt, type Json, type JsonObject } from '../request/json';
import { answersOf, type Answer } from './answers';
import type { Exchange } from './exchange';
import type { ReadReply } from './reader';
import type { Fault, PreparedRequest, RunResult, Usage } from './types';

/** How an attempt ended. Its times are readings of `performance.now()`. */
export interface Ending extends Partial<ReadReply> {
  cancelled?: boolean;
  echoedKey?: boolean;
  firstUpdateAt?: number;
  endedAt?: number;
}

const TOKEN_LIMITS = new Set(['length', 'model_length', 'max_tokens', 'max_output_tokens']);
const BREAKDOWNS = new Set(['error', 'failed', 'abort', 'aborted', 'cancelled', 'insufficient_system_resource']);
const UNFINISHED = new Set(['queued', 'in_progress']);

/** Below this, the time between the first token and the last says more of the network than of the model. */
const SHORTEST_WRITING_MS = 50;

export function summarise(
  request: PreparedRequest,
  exchange: Exchange,
  ending: Ending & { startedAt: number; sentAt: number },
): RunResult {
  const { cancelled, echoedKey, startedAt, sentAt, firstUpdateAt, endedAt = performance.now() } = ending;
  const reply = exchange.redactor.hideInJson(ending.reply);
  if (echoedKey) dropLogprobs(reply);
  const answers = reply ? answersOf(request.kind, reply) : [];
  const fault = cancelled ? undefined : (ending.fault ?? breakdownIn(answers));
  const isWhole = !cancelled && !fault;
  const isPending = isWhole && UNFINISHED.has(answers[0]?.finishReason ?? '');
  const usage = usageOf(reply);

  const warnings = cancelled ? [] : [...(ending.warnings ?? [])];
  if (isPending) warnings.push(pendingWarning(reply!));
  else if (isWhole) warnings.push(...answerWarnings(answers, request.choices, usage));
  if (echoedKey) warnings.push('The answer held your key. It is hidden, and any log probabilities are left out.');

  const reported = asNumber(valueAt(reply, ['usage', 'cost']));
  const billing = { at: new Date(startedAt), serviceTier: asString(reply?.service_tier), cacheTtl: request.cacheTtl };
  const estimate = usage && costOf(request.pricedAs, usage, billing);
  return {
    outcome: cancelled ? 'cancelled' : fault ? 'failed' : isPending ? 'pending' : 'completed',
    reply,
    exactNumbers: ending.exactNumbers,
    failure: fault && exchange.failure(fault),
    warnings,
    model: asString(reply?.model) || undefined,
    fingerprint: asString(reply?.system_fingerprint) || undefined,
    requestId: exchange.requestId,
    finishReasons: answers.map(({ finishReason }) => (UNFINISHED.has(finishReason ?? '') ? null : finishReason)),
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
  const usage = asObject(reply?.usage);
  const count = (...places: string[]): number | undefined =>
    places.map((place) => asNumber(valueAt(usage, place.split('.')))).find((value) => value !== undefined);
  const counts = Object.entries({
    input: count('prompt_tokens', 'input_tokens'),
    cached: count(
      'prompt_tokens_details.cached_tokens',
      'input_tokens_details.cached_tokens',
      'prompt_cache_hit_tokens',
      'cached_tokens',
      'num_cached_tokens',
    ),
    cacheWrite: count('prompt_tokens_details.cache_write_tokens', 'input_tokens_details.cache_write_tokens'),
    output: count('completion_tokens', 'output_tokens'),
    reasoning: count('completion_tokens_details.reasoning_tokens', 'output_tokens_details.reasoning_tokens'),
  }).filter(([, value]) => value !== undefined);
  return counts.length > 0 ? Object.fromEntries(counts) : undefined;
}

/** Reasoning may be done unseen before the first token, so with any of it the whole time counts. */
function speedOf(usage: Usage | undefined, totalMs: number, writingMs: number): number | undefined {
  if (!usage?.output) return undefined;
  const ms = usage.reasoning || writingMs < SHORTEST_WRITING_MS ? totalMs : writingMs;
  return Math.round((usage.output / ms) * 10_000) / 10;
}

function breakdownIn(answers: Answer[]): Fault | undefined {
  const reason = answers.find(({ finishReason }) => BREAKDOWNS.has(finishReason ?? ''))?.finishReason;
  if (!reason) return undefined;
  return {
    cause: `The server gave up before the answer was finished ("${reason}").`,
    advice: 'Run the request again.',
  };
}

function pendingWarning(reply: JsonObject): string {
  const state = reply.status === 'queued' ? 'queued' : 'still in progress';
  return `There is no answer yet: the response is ${state}. Fetch it later with GET /responses/${asString(reply.id) ?? 'ID'}.`;
}

function answerWarnings(answers: Answer[], asked: number, usage: Usage | undefined): string[] {
  const warnings = answers.flatMap((answer) => {
    const trouble = troubleWith(answer, usage);
    return trouble ? [`${answers.length > 1 ? `Choice ${answer.choice + 1}` : 'The answer'} ${trouble}`] : [];
  });
  if (answers.length < asked) warnings.push(`The server sent ${answers.length} of the ${asked} choices asked for.`);
  return warnings;
}

function troubleWith(answer: Answer, usage: Usage | undefined): string | undefined {
  const { finishReason, text, refusal, reasoning, calls, steps, isIncomplete } = answer;
  const isEmpty = !text && !refusal && calls.length === 0;
  if (TOKEN_LIMITS.has(finishReason ?? '')) {
    if (!isEmpty) return 'was cut off by its token limit. Raise the limit to get the rest.';
    const why = reasoning || usage?.reasoning ? 'reasoning used up its token limit' : 'it reached its token limit';
    return `is empty: ${why}. Raise the limit.`;
  }
  if (finishReason === 'content_filter') return `was ${isEmpty ? 'withheld' : 'cut off'} by a content filter.`;
  if (isIncomplete) return `is incomplete: the server stopped it for "${finishReason}".`;
  if (finishReason === null) return 'came with no finish reason, so it may have been cut off.';
  return isEmpty && steps.length === 0 ? 'is empty.' : undefined;
}

/** They list an answer's tokens one by one, and so would spell a key that is hidden in its text. */
function dropLogprobs(value: Json | undefined): void {
  if (isObject(value) && value.logprobs) value.logprobs = null;
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(dropLogprobs);
}
