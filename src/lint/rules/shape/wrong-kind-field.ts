import { APIS } from '../../../kinds';
import { INCLUDE_LOGPROBS } from '../../../kinds/responses';
import { insert, move, remove, rename, set, type Edit } from '../../../json/edit';
import { asArray, asObject, isObject, valueAt, type Path } from '../../../json/value';
import { KINDS } from '../../../kinds/kind';
import { ifUnread, isNeutral } from '../../fixes';
import { OTHER_FIELDS, type OtherField } from '../../other-fields';
import type { Fix, Report, Request, Rule } from '../../rule';
import { copyOf } from './reshape';

export const wrongKindField: Rule = {
  id: 'wrong-kind-field',
  severity: 'error',
  summary: "A top-level field must not be another endpoint's, or that of a vendor's own API.",
  on: ['otherApiFields'],
  fields: ['prompt'],
  *check(request) {
    const { kind, body, provider } = request;
    for (const field of request.otherApiFields) {
      const other = OTHER_FIELDS[kind][field]!;
      // Most servers know the older name, and some know only that.
      const to = other.to === 'max_completion_tokens' ? (provider.chatLimitField ?? 'max_tokens') : other.to;
      yield describe(field, { ...other, to }, request);
    }
    // Responses has a "prompt" too, but that names a saved one.
    if (kind === 'responses' && typeof body.prompt === 'string') {
      yield describe('prompt', { from: APIS.completion.name, to: 'input' }, request);
    }
  },
};

function describe(field: string, { from, to, advice }: OtherField, request: Request): Report {
  const { api, body } = request;
  const standsIn = to === api.inputField && body[to] === undefined;
  const home = KINDS.find((other) => APIS[other].inputField === field);
  const otherName = standsIn && home ? `, or name the file *.${home}.json` : '';
  const remedy = to ? `Use "${to}"${otherName}.` : (advice ?? `${api.name} has nothing like it.`);
  const removal = { title: `Remove "${field}"`, edits: [remove([field])] };
  const isIdle = body[field] === null || (!to && isNeutral(body, [field]));
  const fix = isIdle ? removal : to ? relocate(field, to, request) : convert(field, request);
  return {
    path: [field],
    on: 'key',
    message: `"${field}" belongs to ${from}. ${remedy}`,
    requirement: standsIn ? undefined : 'no-stray-fields',
    ...(standsIn ? { fix } : fix ? ifUnread(fix, request) : { suggestions: [removal] }),
    covers: standsIn ? [[field], [to]] : [[field]],
  };
}

function relocate(field: string, to: string, request: Request): Fix | undefined {
  const { api, body } = request;
  const target = to.split('.');
  if (!isFree(target, request)) return undefined;
  if (target.length > 1) return { title: `Move to "${to}"`, edits: [move([field], target)] };

  const renaming = { title: `Rename to "${to}"`, edits: [rename([field], to)] };
  const isText = typeof body[field] === 'string';
  if (to === 'messages' && isText) {
    const message = { role: 'user', content: copyOf(request, [field]) };
    return { title: 'Make it a user message', edits: [...renaming.edits, set([to], [message])] };
  }
  if (to === 'prompt' || to === 'instructions') return isText ? renaming : undefined;
  return to === api.inputField && field === 'prompt' && !isText ? undefined : renaming;
}

/** Fixes for fields whose counterpart has another form. */
function convert(field: string, request: Request): Fix | undefined {
  const { kind, body } = request;
  const value = body[field];
  const fix = (title: string, edits: Edit[]): Fix => ({ title, edits: [...edits, remove([field])] });

  if (kind === 'responses' && field === 'logprobs' && value === true) {
    const listed = asArray(body.include);
    if (listed.includes(INCLUDE_LOGPROBS)) return fix('Remove "logprobs"', []);
    const edit =
      listed.length > 0
        ? insert(['include', listed.length], INCLUDE_LOGPROBS)
        : set(['include'], [INCLUDE_LOGPROBS], field);
    return fix('Ask for them in "include"', [edit]);
  }
  if (kind !== 'chat') return undefined;
  if ((field === 'instructions' || field === 'system') && Array.isArray(body.messages)) {
    if (typeof value !== 'string' && !Array.isArray(value)) return undefined;
    return fix('Make it a system message', [
      insert(['messages', 0], { role: 'system', content: copyOf(request, [field]) }),
    ]);
  }

  const homes = new Map([
    ['reasoning.effort', 'reasoning_effort'],
    ['text.format', 'response_format'],
    ['text.verbosity', 'verbosity'],
  ]);
  const moves = Object.keys(asObject(value) ?? {}).map((key) => ({ key, home: homes.get(`${field}.${key}`) }));
  if (moves.length === 0 || !moves.every(({ home }) => home && isFree([home], request))) return undefined;
  const title = `Move to ${moves.map(({ home }) => `"${home}"`).join(' and ')}`;
  return fix(
    title,
    moves.map(({ key, home }) => move([field, key], [home!])),
  );
}

function isFree(path: Path, { body }: Request): boolean {
  const holder = valueAt(body, path.slice(0, -1));
  return valueAt(body, path) === undefined && (holder === undefined || isObject(holder));
}
