import type { Json, JsonObject } from '../../json/value';
import type { Answer } from '../answers';
import { usualReasonOf } from '../finish';
import { parseJson } from '../json';

/** What an expectation file is applied to. It is the same for every kind of request. */
export interface Observed extends JsonObject {
  text: string;
  /** The last message, parsed. Absent if that is not JSON. */
  json?: Json;
  /** The arguments of a tool that takes free text are that text. */
  toolCalls: { name: string; arguments: Json }[];
  finishReason: string | null;
}

export function observe(answer: Answer): Observed {
  const json = parseJson(answer.messages.at(-1) ?? '');
  return {
    text: answer.text,
    ...(json !== undefined && { json }),
    toolCalls: answer.calls.map(({ name, arguments: written, isFreeText }) => ({
      name,
      arguments: (isFreeText ? undefined : parseJson(written.trim() || '{}')) ?? written,
    })),
    finishReason: usualReasonOf(answer),
  };
}
