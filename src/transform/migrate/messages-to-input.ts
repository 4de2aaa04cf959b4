import { insert, move, set } from '../../json/edit';
import { asArray, asString, objectsIn, type JsonObject, type Path } from '../../json/value';
import { refuse, type Conversion } from './conversion';
import { partsToResponses } from './parts';

export const CONTINUES_A_MESSAGE = 'asks the model to go on with a message, which only chat does';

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
    if (message.role !== 'assistant') continue;
    const at = replaysThought(conversion, message) ? liftThought(conversion, index) : index;
    liftCalls(conversion, index, at, message);
  }
  conversion.rename(['messages'], 'input');
}

function convertAssistant(conversion: Conversion, path: Path, message: JsonObject): void {
  if (message.audio != null) refuse([...path, 'audio'], 'is speech, which Responses does not take');
  if (message.prefix) refuse([...path, 'prefix'], CONTINUES_A_MESSAGE);
  conversion.discard([...path, 'audio'], [...path, 'prefix'], [...path, 'function_call']);
  conversion.drop([...path, 'annotations'], 'the model does not read them');
  for (const field of REASONING) {
    if (field === 'reasoning_content' && replaysThought(conversion, message)) continue;
    conversion.drop([...path, field], 'Responses replays only reasoning of its own');
  }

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

/** DeepSeek needs its reasoning back with each call, and takes it as plain text in both kinds. */
const replaysThought = ({ provider }: Conversion, message: JsonObject): boolean =>
  provider.id === 'deepseek' && !!asString(message.reasoning_content);

/** Makes an item of a message's reasoning, before the message. Says where the message then stands. */
function liftThought(conversion: Conversion, index: number): number {
  const item = { type: 'reasoning', id: `rs_${index}`, summary: [], content: [{ type: 'reasoning_text' }] };
  conversion.edit(
    insert(['messages', index], item),
    move(['messages', index + 1, 'reasoning_content'], ['messages', index, 'content', 0, 'text']),
  );
  return index + 1;
}

/** In Responses each call is an item of its own, after the message, which has moved from `index` to `at`. */
function liftCalls(conversion: Conversion, index: number, at: number, message: JsonObject): void {
  const path = ['messages', at];
  const next = ['messages', at + 1];
  const { length } = asArray(message.tool_calls);
  for (let call = length - 1; call >= 0; call -= 1) {
    conversion.edit(insert(next, null), move([...path, 'tool_calls', call], next));
  }
  conversion.discard([...path, 'tool_calls']);
  if (length === 0 || hasContent(message) || message.refusal) return;

  const handled = ['role', 'content', 'tool_calls', 'name', 'annotations', 'prefix', ...REASONING];
  for (const field of Object.keys(message)) {
    if (!handled.includes(field)) conversion.reportDropped(['messages', index, field], 'its message held only calls');
  }
  conversion.discard(path);
}

const hasContent = ({ content }: JsonObject): boolean => (Array.isArray(content) ? content.length > 0 : !!content);
