import { asNumber, asString, objectsIn, valueAt, type Path } from '../../../request/json';
import { writtenEffort } from '../../effort';
import { byRemoval, isNeutral, removal, setting } from '../../mends';
import type { Report, Request, Rule } from '../../rule';
import { errorAt, heeds } from '../support';
import { hasLongWindow, isPersistent } from './dependent-field';

const BESIDE_PREDICTION = [
  'n',
  'logprobs',
  'presence_penalty',
  'frequency_penalty',
  'audio',
  'max_completion_tokens',
  'tools',
];

export const conflictingFields: Rule = {
  id: 'conflicting-fields',
  severity: 'error',
  summary: 'Some fields exclude each other.',
  check: (request) => ({ chat: inChat, completion: inCompletion, responses: inResponses })[request.kind](request),
};

function* inChat(request: Request): Iterable<Report> {
  const { body, model, provider } = request;
  if (heeds(request, 'max_tokens') && heeds(request, 'max_completion_tokens')) {
    const older = removal(body, ['max_tokens']);
    yield {
      path: ['max_tokens'],
      on: 'key',
      severity: errorAt(['openai', 'gemini'], request.provider),
      message: 'Set "max_tokens" or "max_completion_tokens", not both.',
      ...(body.max_tokens === body.max_completion_tokens && provider.id !== 'generic'
        ? { fix: older }
        : { suggestions: [older, removal(body, ['max_completion_tokens'])] }),
    };
  }
  if (provider.id !== 'openai' || body.prediction == null || model?.mayLack?.includes('prediction')) return;
  for (const field of BESIDE_PREDICTION) {
    if (isNeutral(body, [field]) || (asNumber(body[field]) ?? 0) < 0) continue;
    yield {
      path: [field],
      on: 'key',
      severity: 'warning',
      message: `OpenAI does not support "${field}" together with "prediction".`,
      suggestions: [removal(body, ['prediction'])],
    };
  }
}

function* inCompletion(request: Request): Iterable<Report> {
  const { body, provider } = request;
  if (provider.id === 'deepseek') {
    const other = ['suffix', 'logprobs'].find((field) => body[field] != null);
    if (body.echo === true && other)
      yield clash(request, ['echo'], `DeepSeek refuses "echo" together with "${other}".`, 'error');
  }
  const bestOf = heeds(request, 'best_of') ? asNumber(body.best_of) : undefined;
  const n = asNumber(body.n);
  if (bestOf === undefined) return;
  if (n !== undefined && bestOf < n) {
    const report = clash(request, ['best_of'], `"best_of" must be at least "n", which is ${n}.`);
    yield { ...report, suggestions: [setting(['best_of'], n)] };
  } else if (bestOf > 1 && body.stream === true) {
    const report = clash(request, ['best_of'], 'The best of several completions cannot be streamed.');
    yield { ...report, suggestions: [setting(['stream'], false), removal(body, ['best_of'])] };
  }
}

function* inResponses(request: Request): Iterable<Report> {
  const { body, model, provider } = request;
  if (heeds(request, 'previous_response_id') && heeds(request, 'conversation')) {
    yield {
      ...clash(request, ['previous_response_id'], 'Set "previous_response_id" or "conversation", not both.'),
      suggestions: [removal(body, ['previous_response_id']), removal(body, ['conversation'])],
    };
  }
  if (hasLongWindow(request)) {
    if (body.stream === true) yield clash(request, ['stream'], 'A completion window of hours cannot be streamed.');
    if (!['auto', 'default'].includes(asString(body.service_tier) ?? 'auto')) {
      yield clash(request, ['service_tier'], 'A completion window of hours needs standard processing.');
    }
  }
  const effort = writtenEffort(request);
  if (isPersistent(request) && effort !== undefined) {
    yield clash(request, ['reasoning', 'effort'], 'Persistent reasoning takes no effort.');
  }

  if (provider.id !== 'openai') return;
  const types = objectsIn(body.tools).map(([, tool]) => asString(tool.type) ?? '');
  const search = types.find((type) => type.startsWith('web_search'));
  if (search && valueAt(body, ['text', 'format', 'type']) === 'json_object') {
    const message = `OpenAI refuses JSON mode together with the "${search}" tool. A "json_schema" format works.`;
    yield { path: ['text', 'format', 'type'], message };
  }
  const tool = search ?? types.find((type) => type === 'image_generation');
  if (tool && effort === 'minimal' && model?.efforts?.includes(effort)) {
    const path = ['reasoning', 'effort'];
    yield { path, message: `The "${tool}" tool needs more than minimal effort.`, suggestions: [setting(path, 'low')] };
  }
}

function clash(
  request: Request,
  path: Path,
  message: string,
  severity = errorAt(['openai'], request.provider),
): Report {
  return { path, severity, message, ...byRemoval(request.body, path) };
}
