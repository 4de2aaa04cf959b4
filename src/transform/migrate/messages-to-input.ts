import { insert, move, set } from '../../request/edit';
import { asArray, objectsIn, type JsonObject, type Path } from '../../request/json';
import { refuse, type Conversion } from './conversion';
import { partsToResponses } from './parts';

const REASONING = ['reasoning_content', 'reasoning', 'reasoning_details'];

export function messagesToInput(conversion: Conversion): void {
  const { messages } = conversion.body;
  if (!Array.isArray(messages)) refuse(['messages'], 'is missing or is not a list');

  const calls = objectsIn(messages).flatMap(([, message]) => objectsIn(message.tool_calls));
  const customIds = new Set(calls.filter(([, call]) => call.type === 'custom').map(([, call]) => call.id));
  for (const [index, message] of objectsIn(messages)) {
    const path = ['messages', index];
    conversion.drop([...path, 'name'], 'in Responses a message has no name');
    partsToResponses(conversion, [...path, 'content'], message.role === 'assistant' ? 'output_text' : 'input_text');
    if (message.role === 'assistant') convertAssistant(conversion, path, message);
    if (message.role === 'tool') convertResult(conversion, path, customIds.has(message.tool_call_id));
  }
  // From the end, since each call shifts what follows it.
  for (const [index, message] of objectsIn(messages).reverse()) {
    if (message.role === 'assistant') liftCalls(conversion, index, message);
  }
  conversion.rename(['messages'], 'input');
}

function convertAssistant(conversion: Conversion, path: Path, message: JsonObject): void {
  if (message.audio != null) refuse([...path, 'audio'], 'is speech, which Responses does not take');
  if (message.prefix) refuse([...path, 'prefix'], 'asks the model to go on with a message, which only chat does');
  conversion.discard([...path, 'audio'], [...path, 'prefix'], [...path, 'function_call']);
  conversion.drop([...path, 'annotations'], 'the model does not read them');
  for (const field of REASONING) conversion.drop([...path, field], 'Responses replays only reasoning of its own');

  if (message.refusal && !hasContent(message)) {
    conversion.edit(set([...path, 'content'], [{ type: 'refusal' }]));
    conversion.move([...path, 'refusal'], [...path, 'content', 0, 'refusal']);
  } else {
    conversion.drop([...path, 'refusal'], 'the message has content too');
  }

  for (const [index, { type }] of objectsIn(message.tool_calls)) {
    const call = [...path, 'tool_calls', index];
    conversion.unwrap([...call, type === 'custom' ? 'custom' : 'function']);
    conversion.rename([...call, 'id'], 'call_id');
    // A call pasted from a stream has its position in it.
    conversion.discard([...call, 'index']);
    conversion.edit(set([...call, 'type'], type === 'custom' ? 'custom_tool_call' : 'function_call'));
  }
}

function convertResult(conversion: Conversion, path: Path, isCustom: boolean): void {
  conversion.rename([...path, 'role'], 'type');
  conversion.edit(set([...path, 'type'], isCustom ? 'custom_tool_call_output' : 'function_call_output'));
  conversion.rename([...path, 'tool_call_id'], 'call_id');
  conversion.rename([...path, 'content'], 'output');
  if (conversion.at([...path, 'content']) == null) conversion.edit(set([...path, 'output'], ''));
}

/** In Responses each call is an item of its own, after the message. */
function liftCalls(conversion: Conversion, index: number, message: JsonObject): void {
  const path = ['messages', index];
  const next = ['messages', index + 1];
  const { length } = asArray(message.tool_calls);
  for (let call = length - 1; call >= 0; call -= 1) {
    conversion.edit(insert(next, null), move([...path, 'tool_calls', call], next));
  }
  conversion.discard([...path, 'tool_calls']);
  if (length === 0 || hasContent(message) || message.refusal) return;

  const handled = ['role', 'content', 'tool_calls', 'name', 'annotations', 'prefix', ...REASONING];
  for (const field of Object.keys(message)) {
    if (!handled.includes(field)) conversion.drop([...path, field], 'its message held only calls');
  }
  conversion.discard(path);
}

const hasContent = ({ content }: JsonObject): boolean => (Array.isArray(content) ? content.length > 0 : !!content);
