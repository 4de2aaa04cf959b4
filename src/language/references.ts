import { RESULT_TYPES } from '../kinds/responses';
import type { Request } from '../lint/rule';
import type { Written } from '../json/edit';
import type { JsonObject, Path } from '../json/value';
import { asArray, asObject, asString, objectsIn, toPointer, valueAt } from '../json/value';

/** Something that the request declares in one place and may name in another. */
export interface Reference {
  name: string;
  /** What to write. */
  value: Written;
  /** Tells it from the others. */
  detail: string;
}

/** The tools, or the calls without a result, that the value at a path may name. */
export function referencesAt(request: Request, path: Path): Reference[] {
  const pointer = toPointer(path);
  if (pointer === '/tool_choice' || /^\/tool_choice\/(.+\/)?name$/.test(pointer)) return toolsAt(request, path);
  const { kind, body } = request;
  const index = Number(path[1]);
  if (kind === 'chat' && /^\/messages\/\d+\/tool_call_id$/.test(pointer))
    return openInChat(itemsOf(body.messages), index);
  if (kind === 'responses' && /^\/input\/\d+\/call_id$/.test(pointer))
    return openInResponses(itemsOf(body.input), index);
  return [];
}

function toolsAt(request: Request, path: Path): Reference[] {
  const isWholeChoice = path.length === 1;
  const isChat = request.kind === 'chat';
  const wanted = isChat ? path.at(-2) : valueAt(request.body, [...path.slice(0, -1), 'type']);
  return request.tools.flatMap(({ type, definition }) => {
    const name = asString(definition.name);
    if (!name || (type !== 'function' && type !== 'custom') || (wanted && wanted !== type)) return [];
    const choice = isChat ? { type, [type]: { name } } : { type, name };
    return { name, value: isWholeChoice ? choice : name, detail: asString(definition.description) ?? type };
  });
}

/** A result answers the assistant's message that stands just above its run of results. */
function openInChat(messages: JsonObject[], index: number): Reference[] {
  const asker = messages.findLastIndex(({ role }, at) => at < index && role !== 'tool');
  const next = messages.findIndex(({ role }, at) => at > index && role !== 'tool');
  const answered = new Set(messages.slice(asker + 1, next < 0 ? undefined : next).map((result) => result.tool_call_id));
  return objectsIn(messages[asker]?.tool_calls).flatMap(([, call]) =>
    answered.has(call.id) ? [] : referenceTo(call.id, asObject(call.function ?? call.custom) ?? {}),
  );
}

function openInResponses(items: JsonObject[], index: number): Reference[] {
  const wanted = items[index]?.type;
  const answered = new Set(items.flatMap((item) => (RESULT_TYPES.has(item.type) ? [] : [item.call_id])));
  return items.slice(0, index).flatMap((call) => {
    const fits = RESULT_TYPES.has(call.type) && (wanted === undefined || wanted === RESULT_TYPES.get(call.type));
    return fits && !answered.has(call.call_id) ? referenceTo(call.call_id, call) : [];
  });
}

function referenceTo(id: unknown, { name, arguments: given, input }: JsonObject): Reference[] {
  if (typeof id !== 'string') return [];
  return [{ name: id, value: id, detail: `${asString(name) ?? ''}(${asString(given ?? input) ?? ''})` }];
}

const itemsOf = (list: JsonObject[string]): JsonObject[] => asArray(list).map((item) => asObject(item) ?? {});
