import { asString, type JsonObject } from '../request/json';
import { updatesOf, type Answer } from './answers';
import { emptyReply } from './failures/reply';
import type { Fault, PreparedRequest, Usage } from './types';

// What must be said about the way in which answers ended.

const TOKEN_LIMITS = new Set(['length', 'model_length', 'max_tokens', 'max_output_tokens']);
const BREAKDOWNS = new Set(['error', 'failed', 'abort', 'aborted', 'cancelled', 'insufficient_system_resource']);

/** A response that is still being written. */
export const isUnfinished = (reason: string | null | undefined): boolean =>
  reason === 'queued' || reason === 'in_progress';

/** What is wrong with the answers of a reply that itself came whole. */
export function faultIn(answers: Answer[], { isBackground }: PreparedRequest): Fault | undefined {
  const unfinished = (cause: string): Fault => ({ cause, advice: 'Run the request again.' });
  for (const { finishReason: reason } of answers) {
    if (BREAKDOWNS.has(reason ?? ''))
      return unfinished(`The server gave up before the answer was finished ("${reason}").`);
    if (isUnfinished(reason) && !isBackground) return unfinished(`The server sent an unfinished answer ("${reason}").`);
  }
  const open = answers.filter(({ finishReason }) => finishReason === null);
  if (open.length === 0) return undefined;
  // Some servers never give a finish reason, but this one does.
  if (open.length < answers.length)
    return unfinished(`The reply ended before choice ${open[0]!.choice + 1} was finished.`);
  return updatesOf(answers).length === 0 ? emptyReply() : undefined;
}

export function pendingWarning({ id, status }: JsonObject, requestUrl: string): string {
  const url = new URL(requestUrl);
  url.pathname += `/${asString(id) ?? 'ID'}`;
  const state = status === 'queued' ? 'queued' : 'still in progress';
  return `There is no answer yet: the response is ${state}. Fetch it later with GET ${url.origin}${url.pathname}`;
}

export function answerWarnings(answers: Answer[], request: PreparedRequest, usage: Usage | undefined): string[] {
  const { choices: asked, tokenLimit = Infinity } = request;
  const warnings = answers.flatMap((answer) => {
    const trouble = troubleWith(answer, usage);
    return trouble ? [`${answers.length > 1 ? `Choice ${answer.choice + 1}` : 'The answer'} ${trouble}`] : [];
  });
  // Ollama calls a response completed even when the limit has cut it off.
  if (warnings.length === 0 && (usage?.output ?? 0) >= tokenLimit) {
    warnings.push('The answer used up its token limit, so it was probably cut off. Raise the limit to get the rest.');
  }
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
