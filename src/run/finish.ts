import { asString, type JsonObject } from '../request/json';
import type { Answer } from './answers';
import type { Fault, PreparedRequest, Usage } from './types';

// What must be said about the way in which answers ended.

const TOKEN_LIMITS = new Set(['length', 'model_length', 'max_tokens', 'max_output_tokens']);
const BREAKDOWNS = new Set(['error', 'failed', 'abort', 'aborted', 'cancelled', 'insufficient_system_resource']);

export function breakdownIn(answers: Answer[]): Fault | undefined {
  const reason = answers.find(({ finishReason }) => BREAKDOWNS.has(finishReason ?? ''))?.finishReason;
  if (!reason) return undefined;
  return {
    cause: `The server gave up before the answer was finished ("${reason}").`,
    advice: 'Run the request again.',
  };
}

export function pendingWarning(reply: JsonObject): string {
  const state = reply.status === 'queued' ? 'queued' : 'still in progress';
  return `There is no answer yet: the response is ${state}. Fetch it later with GET /responses/${asString(reply.id) ?? 'ID'}.`;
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
