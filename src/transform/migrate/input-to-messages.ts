import { insert, move, rename, set } from '../../json/edit';
import { asArray, asObject, asString, isObject, objectsIn, type JsonObject, type Path } from '../../json/value';
import { joined } from '../../run/parts';
import { refuse, type Conversion } from './conversion';
import { NOT_IN_CHAT } from './fields';
import { partsToChat } from './parts';

const CALLS = new Map<unknown, string>([
  ['function_call', 'function'],
  ['custom_tool_call', 'custom'],
]);

const RESULTS: unknown[] = ['function_call_output', 'custom_tool_call_output'];

/** The message that is being put together. */
interface Assistant {
  index: number;
  calls: number;
  thought: string;
}

/** A reasoning item, with as much of its text as chat can take. */
interface Thought {
  index: number;
  text: string;
}

export function inputToMessages(conversion: Conversion): void {
  const { input, instructions, messages } = conversion.body;
  if (instructions != null && typeof instructions !== 'string') refuse(['instructions'], 'is not text');
  if (messages !== undefined) refuse(['messages'], 'does not belong in a Responses request');
  if (Array.isArray(input)) {
    for (const [index, item] of objectsIn(input)) convertItem(conversion, ['input', index], item);
    gatherCalls(conversion);
    conversion.rename(['input'], 'messages');
  } else if (typeof input === 'string') {
    conversion.edit(set(['messages'], [{ role: 'user' }], 'input'));
    conversion.move(['input'], ['messages', 0, 'content']);
  } else if (input != null || !instructions) {
    refuse(['input'], 'is missing, or is neither text nor a list');
  }

  if (instructions) {
    conversion.edit(insert(['messages', 0], { role: 'system' }), move(['instructions'], ['messages', 0, 'content']));
  }
  conversion.discard(['input'], ['instructions']);
}

function convertItem(conversion: Conversion, path: Path, item: JsonObject): void {
  if (item.type === 'reasoning') return;
  const call = CALLS.get(item.type);
  const isResult = RESULTS.includes(item.type);
  if (!call && !isResult && (item.type ?? 'message') !== 'message') {
    refuse(path, `is an item of type ${JSON.stringify(item.type)}, which chat has no message for`);
  }
  if (item.namespace != null) refuse([...path, 'namespace'], 'has no counterpart in chat');
  for (const key of ['id', 'status', 'phase', 'caller', 'async']) conversion.drop([...path, key], NOT_IN_CHAT);

  if (call) {
    conversion.edit(set([...path, 'type'], call), rename([...path, 'call_id'], 'id'));
    conversion.wrap(path, call, ['name', 'arguments', 'input']);
  } else if (isResult) {
    if (objectsIn(item.output).some(([, part]) => part.type !== 'input_text')) {
      refuse([...path, 'output'], "holds more than text, which a tool's result in chat cannot");
    }
    partsToChat(conversion, [...path, 'output']);
    conversion.rename([...path, 'type'], 'role');
    conversion.edit(set([...path, 'role'], 'tool'));
    conversion.rename([...path, 'call_id'], 'tool_call_id');
    conversion.rename([...path, 'output'], 'content');
  } else {
    partsToChat(conversion, [...path, 'content']);
    conversion.discard([...path, 'type']);
  }
}

/** In chat, calls and reasoning belong to the assistant's message. */
function gatherCalls(conversion: Conversion): void {
  // Where the item now stands, after the edits so far.
  let at = 0;
  let assistant: Assistant | undefined;
  let thoughts: Thought[] = [];
  for (const [index, value] of asArray(conversion.body.input).entries()) {
    const item = isObject(value) ? value : refuse(['input', index], 'is not an object');
    if (item.type === 'reasoning') {
      conversion.discard(['input', at]);
      thoughts.push({ index, text: conversion.provider.id === 'deepseek' ? joined(item.content, 'text') : '' });
      continue;
    }
    if (CALLS.has(item.type)) {
      if (!assistant) {
        conversion.edit(insert(['input', at], { role: 'assistant', content: null, tool_calls: [] }));
        assistant = { index: at, calls: 0, thought: '' };
        at += 1;
      }
      const place = ['input', assistant.index, 'tool_calls', assistant.calls];
      conversion.edit(insert(place, null), move(['input', at], place));
      assistant.calls += 1;
    } else {
      assistant = item.role === 'assistant' ? { index: at, calls: 0, thought: '' } : undefined;
      at += 1;
    }
    replay(conversion, thoughts, assistant);
    thoughts = [];
  }
  replay(conversion, thoughts, undefined);
}

/** DeepSeek needs its reasoning back with each call. Other providers take none in chat. */
function replay(conversion: Conversion, thoughts: Thought[], assistant: Assistant | undefined): void {
  for (const { index, text } of thoughts) {
    if (assistant && text) {
      assistant.thought += assistant.thought ? `\n\n${text}` : text;
      conversion.edit(set(['input', assistant.index, 'reasoning_content'], assistant.thought, 'content'));
      reportRest(conversion, ['input', index]);
    } else {
      conversion.reportDropped(['input', index], 'chat does not replay reasoning');
    }
  }
}

/** Names what a reasoning item held besides its text, such as a summary. */
function reportRest(conversion: Conversion, item: Path): void {
  const why = 'chat takes only the text of reasoning';
  for (const key of Object.keys(asObject(conversion.at(item)) ?? {})) {
    if (!['type', 'id', 'status', 'content'].includes(key)) conversion.reportDropped([...item, key], why);
  }
  for (const [index, part] of objectsIn(conversion.at([...item, 'content']))) {
    if (asString(part.text) === undefined) conversion.reportDropped([...item, 'content', index], why);
  }
}
