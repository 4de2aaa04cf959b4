import { DIALECTS } from '../../../providers/dialects';
import type { Feature } from '../../../providers/models';
import { remove } from '../../../request/edit';
import { objectsIn, valueAt, type Json, type Path } from '../../../request/json';
import { byRemoval, byRenaming, isNeutral, quoted, setting } from '../../mends';
import { formatPath } from '../../places';
import type { Report, Request } from '../../rule';
import { partsOf } from '../conversation/parts';

/** A place where a request asks for a feature. `what` is worded to follow "does not take". */
export type Use = Omit<Report, 'message'> & { what: string };

type Finder = (request: Request) => Use[];

/** A chat field, whatever its value. */
const field =
  (name: string): Finder =>
  ({ kind, body }) =>
    kind === 'chat' && body[name] != null
      ? [{ path: [name], on: 'key', what: `"${name}"`, ...byRemoval(body, [name]) }]
      : [];

/** A field of either kind, when its value passes a test. */
const option =
  (chat: Path | undefined, responses: Path, test: (value: Json) => boolean = () => true): Finder =>
  ({ kind, body }) => {
    const path = kind === 'chat' ? chat : responses;
    const value = path && valueAt(body, path);
    if (!path || value == null || !test(value)) return [];
    const what = typeof value === 'string' ? `${quoted(path)}: "${value}"` : quoted(path);
    return [{ path, what, ...byRemoval(body, path) }];
  };

const shared = (name: string, only?: string): Finder =>
  option([name], [name], (value) => only === undefined || value === only);

/** No mend is offered: the author's code depends on the shape of the answer. */
const format =
  (type: string, what: string): Finder =>
  ({ kind, body }) => {
    const path = [...formatPath(kind), 'type'];
    return valueAt(body, path) === type ? [{ path, what }] : [];
  };

function partsOfType(request: Request, what: string, ...types: unknown[]): Use[] {
  return partsOf(request).flatMap(({ part, path }) => (types.includes(part.type) ? [{ path, what }] : []));
}

/** Where a request uses each feature. */
export const USES: Record<Feature, Finder> = {
  audio(request) {
    if (request.kind !== 'chat') return [];
    const output = request.body.audio == null ? [] : [{ path: ['audio'], what: 'a request for audio' }];
    return [...output, ...partsOfType(request, 'audio', 'input_audio')];
  },
  'cache-options': (request) => [
    ...shared('prompt_cache_options')(request),
    ...partsOf(request).flatMap(({ part, path }) => {
      if (part.prompt_cache_breakpoint == null) return [];
      const at = [...path, 'prompt_cache_breakpoint'];
      return {
        path: at,
        on: 'key' as const,
        what: 'cache breakpoints',
        suggestions: [{ title: 'Remove the breakpoint', edits: [remove(at)] }],
      };
    }),
  ],
  'cache-retention': shared('prompt_cache_retention'),
  choices: field('n'),
  flex: shared('service_tier', 'flex'),
  images: (request) => partsOfType(request, 'images', 'image_url', 'input_image'),
  'json-mode': format('json_object', 'JSON mode'),
  'max-tokens'({ kind, body, provider }) {
    // A host that has only the old name translates it for the model.
    if (kind !== 'chat' || body.max_tokens == null || DIALECTS[provider.id].ownNames?.max_completion_tokens) return [];
    const what = '"max_tokens"; its limit is "max_completion_tokens", which counts reasoning too';
    return [{ path: ['max_tokens'], on: 'key', what, ...byRenaming(body, 'max_tokens', 'max_completion_tokens') }];
  },
  'memory-cache': shared('prompt_cache_retention', 'in_memory'),
  'parallel-tool-calls': field('parallel_tool_calls'),
  prediction: field('prediction'),
  'pro-mode': option(undefined, ['reasoning', 'mode'], (value) => value === 'pro'),
  'reasoning-across-turns': option(undefined, ['reasoning', 'context'], (value) => value === 'all_turns'),
  sampling: (request) =>
    ['temperature', 'top_p', 'frequency_penalty', 'presence_penalty']
      .filter((name) => request.kind === 'chat' || !isNeutral(request.body, [name]))
      .flatMap((name) => shared(name)(request)),
  stop: field('stop'),
  'structured-outputs': format('json_schema', 'a JSON schema as the format'),
  'system-messages': ({ body }) =>
    objectsIn(body.messages)
      .filter(([, { role }]) => role === 'system' || role === 'developer')
      .map(([index]) => ['messages', index, 'role'])
      .map((path) => ({ path, what: 'system or developer messages', suggestions: [setting(path, 'user')] })),
  'tool-search': ({ kind, body }) =>
    objectsIn(kind === 'responses' ? body.tools : undefined)
      .filter(([, { type }]) => type === 'tool_search')
      .map(([index]) => ({ path: ['tools', index, 'type'], what: 'the "tool_search" tool' })),
  tools: ({ body }) =>
    ['tools', 'functions'].filter((name) => !isNeutral(body, [name])).map((name) => ({ path: [name], what: 'tools' })),
  verbosity: option(['verbosity'], ['text', 'verbosity'], (value) => value !== 'medium'),
  'web-search-options': field('web_search_options'),
};
