import {
  asObject,
  asString,
  objectsIn,
  toPointer,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from '../json/value';
import { placeOf } from '../json/places';
import { APIS } from '../kinds';
import { itemsIn, type Item } from '../kinds/api';
import type { Kind } from '../kinds/kind';
import { RESULT_TYPES } from '../kinds/responses';
import { DEFINITIONS } from '../lint/keywords';
import { optionalProperties } from '../lint/rules/schemas/nodes';
import { schemasIn } from '../lint/rules/schemas/schemas';
import { startsWith } from './skeleton';

/** Something that the request declares in one place and may name in another. */
export interface Reference {
  name: string;
  /** What to write. */
  value: Json;
  /** Tells it from the others. */
  detail: string;
}

/** Where a result names its call, and the calls that the result at an index may answer. */
const RESULTS: Record<Kind, { place: string; openCalls(items: Item[], index: number): Reference[] } | undefined> = {
  chat: { place: 'messages[].tool_call_id', openCalls: openInChat },
  completion: undefined,
  responses: { place: 'input[].call_id', openCalls: openInResponses },
};

/** The tools, the calls without a result, or the parts of a JSON Schema that the value at a path may name. */
export function referencesAt(kind: Kind, body: JsonObject, path: Path): Reference[] {
  const place = placeOf(path);
  if (place === RESULTS[kind]?.place) return openCallsAt(kind, body, Number(path[1]));
  if (/\.(\$ref|required(\[\])?)$/.test(place)) return inSchema(kind, body, path);
  return /^tool_choice(\.(.+\.)?name)?$/.test(place) ? toolsAt(kind, body, path) : [];
}

/** The calls that a result at an index of the conversation may answer. */
export function openCallsAt(kind: Kind, body: JsonObject, index: number): Reference[] {
  return RESULTS[kind]?.openCalls(itemsIn(body, APIS[kind].inputField), index) ?? [];
}

function inSchema(kind: Kind, body: JsonObject, path: Path): Reference[] {
  const isItem = typeof path.at(-1) === 'number';
  const at = path.slice(0, isItem ? -2 : -1);
  const { root, nodes } =
    schemasIn(APIS[kind].read({ [path[0]!]: body[path[0]!] })).find((schema) => startsWith(at, schema.path)) ?? {};
  const node = nodes?.find((one) => toPointer(one.path) === toPointer(at));
  if (!root || !node) return [];
  const named = (name: string, schema: Json | undefined): Reference => {
    const { description, type } = asObject(schema) ?? {};
    return { name, value: name, detail: asString(description) ?? asString(type) ?? '' };
  };

  if (path.at(-1) === '$ref') {
    const definitions = DEFINITIONS.flatMap((keyword) =>
      Object.entries(asObject(root[keyword]) ?? {}).map(([name, schema]) =>
        named(`#${toPointer([keyword, name])}`, schema),
      ),
    );
    return node.parent ? [...definitions, { name: '#', value: '#', detail: 'The whole schema' }] : definitions;
  }
  const names = optionalProperties(node.schema);
  if (isItem) return names.map((name) => named(name, valueAt(node.schema, ['properties', name])));
  return [{ name: JSON.stringify(names), value: names, detail: 'All the properties' }];
}

function toolsAt(kind: Kind, body: JsonObject, path: Path): Reference[] {
  const { tools } = APIS[kind].read({ tools: body.tools });
  const isNested = APIS[kind].membersPath('function').length > 0;
  const wanted = isNested ? path.at(-2) : valueAt(body, [...path.slice(0, -1), 'type']);
  return tools.flatMap(({ type, definition }) => {
    const name = asString(definition.name);
    if (!name || (type !== 'function' && type !== 'custom') || (wanted && wanted !== type)) return [];
    const choice = isNested ? { type, [type]: { name } } : { type, name };
    return { name, value: path.length === 1 ? choice : name, detail: asString(definition.description) ?? type };
  });
}

/** A result answers the assistant's message that stands just above its run of results. */
function openInChat(messages: Item[], at: number): Reference[] {
  const caller = messages.findLastIndex(({ item, index }) => index < at && item.role !== 'tool');
  const next = messages.findIndex(({ item, index }) => index >= at && item.role !== 'tool');
  const answered = new Set(
    messages.slice(caller + 1, next < 0 ? undefined : next).map(({ item }) => item.tool_call_id),
  );
  return objectsIn(messages[caller]?.item.tool_calls).flatMap(([, call]) =>
    answered.has(call.id) ? [] : referenceTo(call.id, asObject(call.function ?? call.custom) ?? {}),
  );
}

function openInResponses(items: Item[], at: number): Reference[] {
  const wanted = items.find(({ index }) => index === at)?.item.type;
  const answered = new Set(items.flatMap(({ item }) => (RESULT_TYPES.has(item.type) ? [] : [item.call_id])));
  return items.flatMap(({ item: call, index }) => {
    const fits = RESULT_TYPES.has(call.type) && (wanted === undefined || wanted === RESULT_TYPES.get(call.type));
    return index < at && fits && !answered.has(call.call_id) ? referenceTo(call.call_id, call) : [];
  });
}

function referenceTo(id: unknown, { name, arguments: given, input }: JsonObject): Reference[] {
  if (typeof id !== 'string') return [];
  return [{ name: id, value: id, detail: `${asString(name) ?? ''}(${asString(given ?? input) ?? ''})` }];
}
