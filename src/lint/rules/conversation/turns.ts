import { asArray, isObject, type JsonObject, type Path } from '../../../request/json';
import { INPUT_FIELD } from '../../places';
import { oncePerRequest } from '../support';

/** A chat message, or an item of a Responses input. */
export interface Turn {
  item: JsonObject;
  index: number;
  path: Path;
}

export const turnsOf = oncePerRequest(({ kind, body }): Turn[] => {
  if (kind === 'completion') return [];
  const field = INPUT_FIELD[kind];
  const turns: Turn[] = [];
  asArray(body[field]).forEach((item, index) => {
    if (isObject(item)) turns.push({ item, index, path: [field, index] });
  });
  return turns;
});

/** A call that the model made on an earlier turn. */
export interface Call {
  call: JsonObject;
  path: Path;
  /** Holds the name and the arguments: a member of the call in chat, the call itself in Responses. */
  invocation: JsonObject;
  invocationPath: Path;
}

export const functionCallsOf = oncePerRequest((request): Call[] => {
  const calls: Call[] = [];
  for (const { item, path } of turnsOf(request)) {
    if (request.kind === 'responses') {
      if (item.type === 'function_call') calls.push({ call: item, path, invocation: item, invocationPath: path });
    } else if (Array.isArray(item.tool_calls)) {
      item.tool_calls.forEach((call, index) => {
        if (!isObject(call) || !isObject(call.function)) return;
        const at = [...path, 'tool_calls', index];
        calls.push({ call, path: at, invocation: call.function, invocationPath: [...at, 'function'] });
      });
    }
  }
  return calls;
});

/** The type of item that answers each type of call which the client runs. */
export const RESULT_TYPES = new Map<unknown, string>([
  ['function_call', 'function_call_output'],
  ['custom_tool_call', 'custom_tool_call_output'],
  ['computer_call', 'computer_call_output'],
  ['apply_patch_call', 'apply_patch_call_output'],
  ['shell_call', 'shell_call_output'],
  ['tool_search_call', 'tool_search_output'],
]);

export const sinceUserSpoke = (turns: Turn[]): Turn[] =>
  turns.slice(turns.findLastIndex(({ item }) => item.role === 'user') + 1);

export const hasToolCalls = (message: JsonObject): boolean =>
  Array.isArray(message.tool_calls) && message.tool_calls.length > 0;

/** Whether earlier turns may be on the server, out of the file's sight. */
export const continuesStored = (body: JsonObject): boolean =>
  body.previous_response_id != null || body.conversation != null;
