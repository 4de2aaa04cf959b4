import { PROVIDERS } from '../../providers/providers';
import { asNumber, asString, type Json } from '../../json/value';
import { answersOf } from '../../run/answers';
import { checkAnswer, outputFormat } from '../../run/check';
import { canContinueById } from '../../transform/continuation/responses';
import type { Answered } from '../../transform/continuation/answered';
import type { ChoiceEnding, Ending, RunView, Shape } from '../../webview/protocol';
import { mergeUpdates, modelOf, sentBody, type Trace } from './trace';

const MAX_TOKENS = 10_000;
const MAX_CONTEXT_CHARACTERS = 4000;

/** A run as the page shows it, with all that has arrived so far. */
export function viewOf(trace: Trace): RunView {
  const { request, place, updates } = trace;
  return { model: modelOf(trace), place, url: request.url, shape: shapeOf(trace), updates: mergeUpdates(updates) };
}

/** What the page adds once a run has ended. */
export async function endingOf(trace: Trace): Promise<Ending> {
  const { reply, ...result } = trace.result!;
  const sent = sentBody(trace);
  const answers = answersOf(trace.request.kind, reply);
  const choices = await Promise.all(
    answers.map(async (answer): Promise<ChoiceEnding> => {
      // What was cut short by a failure or by Stop would only fail for that reason.
      const checks = result.outcome === 'completed' ? await checkAnswer(sent, answer) : { callChecks: [] };
      const tokensLeftOut = Math.max(0, answer.logprobs.length - MAX_TOKENS);
      return { choice: answer.choice, ...checks, tokens: answer.logprobs.slice(0, MAX_TOKENS), tokensLeftOut };
    }),
  );
  return { result, choices, byId: canContinueById(exchangeOf(trace, 0)) };
}

/** An ended run as Continue reads it, for a file that goes on with the same provider. */
export function exchangeOf(trace: Trace, choice: number): Answered {
  const { reply = {}, outcome } = trace.result!;
  const provider = PROVIDERS[trace.provider];
  const complete = outcome === 'completed';
  return { kind: trace.request.kind, sent: sentBody(trace), reply, choice, complete, answeredBy: provider, provider };
}

function shapeOf(trace: Trace): Shape {
  const sent = sentBody(trace);
  if (trace.request.kind !== 'completion') return { type: outputFormat(sent) ? 'json' : 'markdown' };
  const { prompt = '', echo, n } = sent;
  const suffix = asString(sent.suffix) ?? '';
  const prompts = Array.isArray(prompt) && typeof prompt[0] !== 'number' ? prompt : [prompt];
  return {
    type: 'completion',
    // An echoed prompt is already the start of the answer.
    prompts: echo ? [] : prompts.map(endOfPrompt),
    perPrompt: asNumber(n) ?? 1,
    suffix: suffix.length > MAX_CONTEXT_CHARACTERS ? `${suffix.slice(0, MAX_CONTEXT_CHARACTERS)}…` : suffix,
  };
}

function endOfPrompt(prompt: Json): string {
  if (Array.isArray(prompt)) return `[${prompt.length} token ids]`;
  const text = asString(prompt) ?? '';
  return text.length > MAX_CONTEXT_CHARACTERS ? `…${text.slice(-MAX_CONTEXT_CHARACTERS)}` : text;
}
