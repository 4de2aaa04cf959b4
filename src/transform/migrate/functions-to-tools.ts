import { insert, move, set } from '../../json/edit';
import { asArray, isObject, objectsIn, type JsonObject, type Path } from '../../json/value';
import { newCallIds } from '../../kinds/call-ids';
import { refuse, type Conversion } from './conversion';

export function usesFunctions({ functions, function_call: choice, messages }: JsonObject): boolean {
  const inHistory = objectsIn(messages).some(([, message]) => message.function_call || message.role === 'function');
  return functions != null || choice != null || inHistory;
}

/** Within chat, from the deprecated `functions` to `tools`, which is the only form that Responses has. */
export function functionsToTools(conversion: Conversion): void {
  const { functions, function_call: choice } = conversion.body;
  if (functions != null) {
    conversion.rename(['functions'], 'tools');
    asArray(functions).forEach((_, index) => nest(conversion, ['tools'], index));
    conversion.edit(set(['parallel_tool_calls'], false, 'tools'));
    conversion.note('Turned functions into tools, and set parallel_tool_calls to false: functions come one at a time.');
  }
  if (isObject(choice)) {
    if (conversion.body.tool_choice != null) refuse(['function_call'], 'and tool_choice are both set. Keep one');
    conversion.edit(set(['tool_choice'], { type: 'function' }, 'function_call'));
    conversion.move(['function_call'], ['tool_choice', 'function']);
  } else if (choice != null) {
    conversion.rename(['function_call'], 'tool_choice');
  }

  const messages = objectsIn(conversion.body.messages);
  const nextId = newCallIds(messages.flatMap(([, { tool_calls }]) => objectsIn(tool_calls).map(([, { id }]) => id)));
  let id: string | undefined;
  for (const [index, message] of messages) {
    const path: Path = ['messages', index];
    if (message.function_call) {
      if (message.tool_calls != null) refuse(path, 'has both function_call and tool_calls. Keep one');
      id = nextId();
      conversion.edit(set([...path, 'tool_calls'], [{ id, type: 'function' }], 'function_call'));
      conversion.move([...path, 'function_call'], [...path, 'tool_calls', 0, 'function']);
      conversion.note('Made up ids for earlier function calls, to pair them with their results.');
    } else if (message.role === 'function') {
      if (id === undefined) refuse(path, 'is the result of a function that no message before it calls');
      conversion.edit(set([...path, 'role'], 'tool'), set([...path, 'tool_call_id'], id, 'role'));
      conversion.discard([...path, 'name']);
      id = undefined;
    }
  }
}

function nest(conversion: Conversion, list: Path, index: number): void {
  conversion.edit(insert([...list, index], { type: 'function', function: {} }));
  conversion.edit(move([...list, index + 1], [...list, index, 'function']));
}
