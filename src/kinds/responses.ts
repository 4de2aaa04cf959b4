import { asObject, asString, objectsIn, type Json, type JsonObject, type Path } from '../json/value';
import { addParts, itemsIn, noContents, type Api, type Media, type Tool } from './api';

const MEDIA = new Map<unknown, Media>([
  ['input_image', { medium: 'image', within: [], sources: ['image_url', 'file_id'] }],
  ['input_audio', { medium: 'audio', within: [], sources: ['audio_url', 'file_id'] }],
  ['input_file', { medium: 'file', within: [], sources: ['file_data', 'file_id', 'file_url'] }],
]);

/** The type of item that answers each type of call which the client runs. */
export const RESULT_TYPES = new Map<unknown, string>([
  ['function_call', 'function_call_output'],
  ['custom_tool_call', 'custom_tool_call_output'],
  ['computer_call', 'computer_call_output'],
  ['apply_patch_call', 'apply_patch_call_output'],
  ['shell_call', 'shell_call_output'],
  ['tool_search_call', 'tool_search_output'],
]);

/** The results that hold text or parts. */
export const TOOL_OUTPUTS: readonly unknown[] = ['function_call_output', 'custom_tool_call_output'];

/** What a request lists in `include` where chat sets `logprobs`. */
export const INCLUDE_LOGPROBS = 'message.output_text.logprobs';

export const responses: Api = {
  name: 'Responses',
  path: '/responses',
  inputField: 'input',
  storedInputFields: ['previous_response_id', 'conversation', 'prompt'],
  limitFields: ['max_output_tokens'],
  longestName: 128,
  usageIsOptIn: false,
  takesMessages: true,
  strictByDefault: true,
  effortPath: ['reasoning', 'effort'],
  formatPath: ['text', 'format'],
  membersPath: () => [],

  resultFor(call, id, output) {
    const type = RESULT_TYPES.get(call.type);
    return TOOL_OUTPUTS.includes(type) ? { type, call_id: id, output } : undefined;
  },

  hasToolsElsewhere: ({ prompt, input }) =>
    prompt != null || objectsIn(input).some(([, item]) => item.tools != null || item.type === 'configuration_update'),

  read(body) {
    const contents = noContents();
    const { parts, calls, callIds, tools } = contents;
    addTools(tools, body.tools, ['tools']);
    for (const entry of (contents.items = itemsIn(body, 'input'))) {
      const { item, path } = entry;
      if (TOOL_OUTPUTS.includes(item.type)) addParts(parts, entry, 'output', MEDIA, 'tool');
      else if (item.type !== 'reasoning') addParts(parts, entry, 'content', MEDIA);
      if (typeof item.call_id === 'string') callIds.push({ id: item.call_id, path: [...path, 'call_id'] });
      if (item.type === 'function_call') calls.push({ call: item, path });
      if (item.type === 'additional_tools' || item.type === 'tool_search_output')
        addTools(tools, item.tools, [...path, 'tools']);
    }

    const format = asObject(asObject(body.text)?.format);
    if (format?.type === 'json_schema') contents.format = { format, path: ['text', 'format'] };
    return contents;
  },
};

function addTools(tools: Tool[], list: Json | undefined, listPath: Path): void {
  for (const [index, definition] of objectsIn(list)) {
    const path = [...listPath, index];
    tools.push({ type: asString(definition.type), path, definition, definitionPath: path, list });
    if (definition.type === 'namespace') addTools(tools, definition.tools, [...path, 'tools']);
  }
}

/** Whether earlier messages may be on the server, where the file does not show them. */
export const continuesStored = (body: JsonObject): boolean =>
  body.previous_response_id != null || body.conversation != null;
