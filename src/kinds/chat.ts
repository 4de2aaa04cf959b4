import { asObject, asString, isObject, objectsIn, type JsonObject } from '../json/value';
import { addParts, itemsIn, noContents, type Api, type Media } from './api';

const MEDIA = new Map<unknown, Media>([
  ['image_url', { medium: 'image', within: ['image_url'], sources: ['url'] }],
  ['input_audio', { medium: 'audio', within: ['input_audio'], sources: ['data'] }],
  ['file', { medium: 'file', within: ['file'], sources: ['file_data', 'file_id'] }],
]);

export const chat: Api = {
  name: 'Chat Completions',
  path: '/chat/completions',
  inputField: 'messages',
  storedInputFields: [],
  limitFields: ['max_completion_tokens', 'max_tokens'],
  longestName: 64,
  usageIsOptIn: true,
  takesMessages: true,
  strictByDefault: false,
  effortPath: ['reasoning_effort'],
  formatPath: ['response_format'],
  membersPath: (type) => [type],
  resultFor: (_, id, content) => ({ role: 'tool', tool_call_id: id, content }),
  hasToolsElsewhere: () => false,

  read(body) {
    const contents = noContents();
    const { parts, calls, callIds, tools } = contents;
    for (const message of (contents.items = itemsIn(body, 'messages'))) {
      const { item, path } = message;
      addParts(parts, message, 'content', MEDIA);
      if (typeof item.tool_call_id === 'string')
        callIds.push({ id: item.tool_call_id, path: [...path, 'tool_call_id'] });
      for (const [index, { id, function: call }] of objectsIn(item.tool_calls)) {
        if (typeof id === 'string') callIds.push({ id, path: [...path, 'tool_calls', index, 'id'] });
        if (isObject(call)) calls.push({ call, path: [...path, 'tool_calls', index, 'function'] });
      }
    }

    for (const [index, tool] of objectsIn(body.tools)) {
      // Some servers let a function leave out its type.
      const type = tool.type === undefined && tool.function ? 'function' : asString(tool.type);
      const path = ['tools', index];
      const nested = type === 'function' || type === 'custom' ? asObject(tool[type]) : undefined;
      const definitionPath = nested ? [...path, type!] : path;
      tools.push({ type, path, definition: nested ?? tool, definitionPath, list: body.tools });
    }
    for (const [index, definition] of objectsIn(body.functions)) {
      const path = ['functions', index];
      tools.push({ type: 'function', path, definition, definitionPath: path, list: body.functions });
    }

    const { type, json_schema: format } = asObject(body.response_format) ?? {};
    if (type === 'json_schema' && isObject(format))
      contents.format = { format, path: ['response_format', 'json_schema'] };
    return contents;
  },
};

export const hasToolCalls = ({ tool_calls: calls }: JsonObject): boolean => Array.isArray(calls) && calls.length > 0;
