import { insert } from '../../../request/edit';
import { asArray, asString, isObject, objectsIn, valueAt } from '../../../request/json';
import { byRemoval, isNeutral, removal, setting } from '../../mends';
import type { Report, Request, Rule } from '../../rule';
import { errorAt, heeds, isOpenAi } from '../support';

export const dependentField: Rule = {
  id: 'dependent-field',
  severity: 'error',
  summary: 'A field that qualifies another needs that other one.',
  *check(request) {
    const { kind, body } = request;
    if (heeds(request, 'stream_options') && isOff(body.stream)) {
      const [streaming, dropping] = [setting(['stream'], true), removal(body, ['stream_options'])];
      yield {
        path: ['stream_options'],
        on: 'key',
        severity: kind === 'responses' ? 'warning' : errorAt(['openai', 'deepseek', 'vllm'], request.provider),
        message: '"stream_options" needs "stream": true.',
        // A run streams a file that has no "stream", and then the options do count.
        ...(body.stream === undefined
          ? { suggestions: [streaming, dropping] }
          : { fix: dropping, suggestions: [streaming] }),
      };
    }
    if (kind === 'chat') yield* inChat(request);
    if (kind === 'responses') yield* inResponses(request);
  },
};

/** A value of the wrong type is the schema's to report. */
const isOff = (value: unknown): boolean => value == null || value === false;

function* inChat(request: Request): Iterable<Report> {
  const { body, provider } = request;
  if (heeds(request, 'top_logprobs') && isOff(body.logprobs)) {
    yield {
      path: ['top_logprobs'],
      on: 'key',
      severity: errorAt(['openai', 'deepseek'], request.provider),
      message: '"top_logprobs" needs "logprobs": true.',
      ...byRemoval(body, ['top_logprobs'], setting(['logprobs'], true, 'top_logprobs')),
    };
  }
  if (isOpenAi(provider) && !isNeutral(body, ['metadata']) && isOff(body.store)) {
    const unset = body.store == null;
    yield {
      path: ['metadata'],
      on: 'key',
      severity: unset ? 'warning' : errorAt(['openai'], request.provider),
      message: `"metadata" needs "store": true${unset ? ', unless the project stores completions by default' : ''}.`,
      ...byRemoval(body, ['metadata'], setting(['store'], true, 'metadata')),
    };
  }
  if (isOpenAi(provider)) yield* ofAudio(request);
}

function* ofAudio(request: Request): Iterable<Report> {
  const { body } = request;
  const severity = errorAt(['openai'], request.provider);
  const modalities = asArray(body.modalities);
  if (body.audio == null && !modalities.includes('audio')) return;
  const both = setting(['modalities'], ['text', 'audio']);
  if (!modalities.includes('audio')) {
    const message = '"audio" needs "modalities": ["text", "audio"].';
    yield { path: ['audio'], on: 'key', severity, message, suggestions: [both, removal(body, ['audio'])] };
    return;
  }
  if (body.audio == null) {
    yield { path: ['modalities'], severity, message: 'Audio output needs "audio", with a voice and a format.' };
  } else if (!modalities.includes('text')) {
    yield { path: ['modalities'], severity, message: 'Audio output comes only together with text.', fix: both };
  }
  const path = ['audio', 'format'];
  if (body.stream === true && (asString(valueAt(body, path)) ?? 'pcm16') !== 'pcm16') {
    const suggestions = [setting(path, 'pcm16'), setting(['stream'], false)];
    yield { path, severity, message: 'Streamed audio must be "pcm16".', suggestions };
  }
}

function* inResponses(request: Request): Iterable<Report> {
  const { body } = request;
  const severity = errorAt(['openai'], request.provider);
  const window = ['background_options', 'completion_window'];
  if (hasLongWindow(request) && isOff(body.background)) {
    const message = 'A completion window of hours needs "background": true.';
    yield { path: window, severity, message, suggestions: [setting(['background'], true), removal(body, window)] };
  }
  if (isPersistent(request) && !objectsIn(body.tools).some(([, tool]) => tool.type === 'clock')) {
    const clock = { type: 'clock' };
    const edits = Array.isArray(body.tools)
      ? [insert(['tools', body.tools.length], clock)]
      : setting(['tools'], [clock]).edits;
    const message = 'Persistent reasoning needs the "clock" tool.';
    yield { path: PERSISTENT, on: 'key', severity, message, suggestions: [{ title: 'Add the "clock" tool', edits }] };
  }
}

const PERSISTENT = ['reasoning', 'experimental', 'persistent'];

export const isPersistent = ({ body }: Request): boolean => isObject(valueAt(body, PERSISTENT));

export function hasLongWindow({ body }: Request): boolean {
  const window = valueAt(body, ['background_options', 'completion_window']);
  return window === '2h' || window === '8h';
}
