import { asNumber, asString, type Json } from '../../json/value';
import { APIS } from '../../kinds';
import { checkAnswers, outputFormat } from '../../run/check';
import { mergeUpdates, modelOf, sentBody, type Run } from '../../run/run';
import type { ResultView, RunView, Shape } from '../protocol';

const MAX_TOKENS = 10_000;
const MAX_CONTEXT_CHARACTERS = 4000;

/** A run as the page shows it, with all that has arrived so far. */
export function viewOf(run: Run): RunView {
  const { request, place, updates } = run;
  return { model: modelOf(run), place, url: request.url, shape: shapeOf(run), updates: mergeUpdates(updates) };
}

/** What the page adds once a run has ended. */
export async function resultViewOf({ request, result }: Run, byId: boolean): Promise<ResultView> {
  const choices = (await checkAnswers(request, result!)).map(({ choice, check, callChecks, logprobs }) => {
    const tokensLeftOut = Math.max(0, logprobs.length - MAX_TOKENS);
    return { choice, check, callChecks, tokens: logprobs.slice(0, MAX_TOKENS), tokensLeftOut };
  });
  // The page asks for the reply when its tab is opened.
  return { result: { ...result!, reply: undefined }, choices, byId };
}

function shapeOf(run: Run): Shape {
  const sent = sentBody(run);
  if (APIS[run.request.kind].takesMessages) return { type: outputFormat(sent) ? 'json' : 'markdown' };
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
