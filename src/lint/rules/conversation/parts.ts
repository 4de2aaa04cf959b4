import { asString, isObject, valueAt, type JsonObject, type Path } from '../../../request/json';
import { oncePerRequest } from '../support';
import { turnsOf } from './turns';

/** One piece of a message's content, or of a tool's output. */
export interface Part {
  part: JsonObject;
  path: Path;
  /** "tool" for a tool's output in Responses too. */
  role: string | undefined;
}

export const TOOL_OUTPUTS: readonly unknown[] = ['function_call_output', 'custom_tool_call_output'];

export const partsOf = oncePerRequest((request): Part[] => {
  const parts: Part[] = [];
  for (const { item, path } of turnsOf(request)) {
    const isOutput = TOOL_OUTPUTS.includes(item.type);
    const field = isOutput ? 'output' : 'content';
    const list = item[field];
    if (!Array.isArray(list) || item.type === 'reasoning') continue;
    const role = isOutput ? 'tool' : asString(item.role);
    list.forEach((part, index) => {
      if (isObject(part)) parts.push({ part, path: [...path, field, index], role });
    });
  }
  return parts;
});

/** The string at one place within each part of a type, for the parts that have one there. */
export function* stringsIn(parts: Part[], type: string, within: Path): Iterable<{ text: string; path: Path }> {
  for (const { part, path } of parts) {
    const text = part.type === type ? asString(valueAt(part, within)) : undefined;
    if (text !== undefined) yield { text, path: [...path, ...within] };
  }
}
