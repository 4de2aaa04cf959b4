import type { Item } from '../../../kinds/api';
import { hasToolCalls } from '../../../kinds/chat';
import { insert, remove, rename, set, type WrittenObject } from '../../../json/edit';
import { asArray, asObject, isEmptyList, isObject, type Json, type JsonObject } from '../../../json/value';
import { placeOf } from '../../../json/places';
import type { Fix, Report, Request, Rule } from '../../rule';
import { copyOf } from './reshape';

/** As Gemini's own API and LangChain name them. */
const ROLES = new Map<unknown, string>([
  ['model', 'assistant'],
  ['ai', 'assistant'],
  ['human', 'user'],
]);

export const messageShape: Rule = {
  id: 'message-shape',
  severity: 'error',
  summary: "A message, tool call or tool result must not be in another API's shape.",
  on: ['items'],
  *check(request) {
    const items = request.items;
    for (const [at, turn] of items.entries()) {
      const report =
        fromNativeApi(turn, request) ?? (request.kind === 'chat' ? fromResponses(items, at, request) : fromChat(turn));
      if (report) yield report;
    }
  },
};

function fromNativeApi({ item, path }: Item, request: Request): Report | undefined {
  const role = ROLES.get(item.role);
  const roleEdits = role ? [set([...path, 'role'], role)] : [];
  if (Array.isArray(item.parts) && item.content === undefined) {
    const [only, ...others] = item.parts;
    const isText = isObject(only) && others.length === 0 && Object.keys(only).join() === 'text';
    const edits = () => [
      set([...path, 'parts'], copyOf(request, [...path, 'parts', 0, 'text'])),
      rename([...path, 'parts'], 'content'),
    ];
    return {
      path: [...path, 'parts'],
      message: '"parts" belongs to Gemini\'s own API. Here a message has "content".',
      fix: isText ? { title: 'Use "content"', edits: [...roleEdits, ...edits()] } : undefined,
      covers: [path],
    };
  }
  if (!role || request.profile.verdictOn(placeOf([...path, 'role']), item.role) === 'taken') return undefined;
  return {
    path: [...path, 'role'],
    message: `Here this role is called "${role}".`,
    requirement: 'known-roles',
    fix: { title: `Use "${role}"`, edits: roleEdits },
    covers: [[...path, 'role']],
  };
}

function fromChat(turn: Item): Report | undefined {
  const { item, path } = turn;
  if (item.role === 'tool' || item.role === 'function') {
    const id = ['tool_call_id', 'call_id'].find((key) => typeof item[key] === 'string');
    const edits = [
      rename([...path, 'role'], 'type'),
      set([...path, 'type'], 'function_call_output'),
      ...(id === 'tool_call_id' ? [rename([...path, id], 'call_id')] : []),
      ...(item.content === undefined ? [] : [rename([...path, 'content'], 'output')]),
    ];
    return {
      path: [...path, 'role'],
      message: `Responses has no "${item.role}" role. A tool's result is a "function_call_output" item.`,
      fix: id ? { title: 'Make it a "function_call_output"', edits } : undefined,
      covers: [path],
    };
  }
  if (item.tool_calls === undefined || item.role !== 'assistant') return undefined;
  return {
    path: [...path, 'tool_calls'],
    on: 'key',
    message: '"tool_calls" belongs to Chat Completions. In Responses each call is a "function_call" item of its own.',
    requirement: hasToolCalls(item) && item.content == null ? undefined : 'no-stray-members',
    fix: splitCalls(turn),
    covers: [path],
  };
}

function splitCalls({ item, path, index }: Item): Fix | undefined {
  const calls = asArray(item.tool_calls).map(toCallItem);
  if (!calls.every((call) => call !== undefined)) return undefined;
  const insertions = calls.map((call, offset) => insert(['input', index + 1 + offset], call));
  const isSilent = calls.length > 0 && !item.content;
  // The message goes, and with it anything else that it holds, such as the reasoning.
  if (isSilent && Object.keys(item).some((key) => key !== 'role' && key !== 'tool_calls' && !isBlank(item[key])))
    return undefined;
  return { title: 'Make each call an item', edits: [...insertions, remove(isSilent ? path : [...path, 'tool_calls'])] };
}

const isBlank = (value: Json | undefined): boolean => !value || isEmptyList(value);

function toCallItem(call: Json): WrittenObject | undefined {
  const { name, arguments: text } = asObject(asObject(call)?.function) ?? {};
  const { id } = asObject(call) ?? {};
  if (typeof id !== 'string' || typeof name !== 'string' || typeof text !== 'string') return undefined;
  const others = { ...othersIn(asObject(call)!.function, 'name', 'arguments'), ...othersIn(call, 'function', 'index') };
  return { type: 'function_call', call_id: id, name, arguments: text, ...others };
}

/** What a server has added to a call or a result, such as a thought signature, and may need back. */
function othersIn(item: Json | undefined, ...known: string[]): WrittenObject {
  const skipped = ['type', 'id', 'call_id', 'status', ...known];
  return Object.fromEntries(Object.entries(asObject(item) ?? {}).filter(([key]) => !skipped.includes(key)));
}

function fromResponses(items: Item[], at: number, request: Request): Report | undefined {
  const { item, path } = items[at]!;
  if (item.role !== undefined) return undefined;
  const report = (message: string, fix?: Fix): Report => ({ path: [...path, 'type'], message, fix, covers: [path] });

  if (item.type === 'function_call') {
    const message = 'A "function_call" item belongs to Responses. In chat a call is in an assistant\'s "tool_calls".';
    return report(message, joinCalls(items, at));
  }
  if (item.type === 'function_call_output') {
    const message = 'A "function_call_output" item belongs to Responses. In chat a result is a "tool" message.';
    if (item.call_id === undefined || item.output === undefined) return report(message);
    const content = copyOf(request, [...path, 'output']);
    const result = { role: 'tool', tool_call_id: item.call_id, content, ...othersIn(item, 'output') };
    return report(message, { title: 'Make it a "tool" message', edits: [set(path, result)] });
  }
  if (item.type !== 'reasoning') return undefined;
  const suggestions = [{ title: 'Remove the reasoning item', edits: [remove(path)] }];
  return { ...report('A "reasoning" item belongs to Responses. Chat cannot take it back.'), suggestions };
}

/** Parallel calls share one message, so the first of a run of calls takes the others along. */
function joinCalls(items: Item[], first: number): Fix | undefined {
  const previous = items[first - 1];
  if (previous?.item.type === 'function_call') return undefined;
  const run: Item[] = [];
  for (let at = first; items[at]?.item.type === 'function_call'; at += 1) run.push(items[at]!);
  const calls = run.map(({ item }) => toToolCall(item));
  if (!calls.every((call) => call !== undefined)) return undefined;

  const title = 'Put it in "tool_calls"';
  const removals = run.map(({ path }) => remove(path)).reverse();
  if (previous && hasToolCalls(previous.item)) {
    const count = asArray(previous.item.tool_calls).length;
    const insertions = calls.map((call, offset) => insert([...previous.path, 'tool_calls', count + offset], call));
    return { title, edits: [...removals, ...insertions] };
  }
  const message = { role: 'assistant', content: null, tool_calls: calls };
  return { title, edits: [...removals.slice(0, -1), set(run[0]!.path, message)] };
}

function toToolCall(item: JsonObject): WrittenObject | undefined {
  const { call_id: id, name, arguments: text } = item;
  if (typeof id !== 'string' || typeof name !== 'string' || typeof text !== 'string') return undefined;
  return { id, type: 'function', function: { name, arguments: text }, ...othersIn(item, 'name', 'arguments') };
}
