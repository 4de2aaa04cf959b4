import { asObject, asString, objectsIn, type Json, type JsonObject, type Path } from '../../../request/json';
import { turnsOf } from '../conversation/turns';
import { oncePerRequest } from '../support';

export interface Tool {
  type: string | undefined;
  path: Path;
  /** Holds the name and the parameters: a member of the tool in chat, the tool itself in Responses. */
  definition: JsonObject;
  definitionPath: Path;
  /** The array that the tool is in. */
  list: Json | undefined;
}

/** Every tool that a request declares: in `tools`, in namespaces, in input items, and in chat's older `functions`. */
export const toolsOf = oncePerRequest((request): Tool[] => {
  const { kind, body } = request;
  const tools: Tool[] = [];
  const read = (list: Json | undefined, listPath: Path, givenType?: string): void => {
    for (const [index, tool] of objectsIn(list)) {
      const type = givenType ?? asString(tool.type);
      const path = [...listPath, index];
      const wrapped = kind === 'chat' && (type === 'function' || type === 'custom') ? asObject(tool[type]) : undefined;
      tools.push({ type, path, definition: wrapped ?? tool, definitionPath: wrapped ? [...path, type!] : path, list });
      if (type === 'namespace') read(tool.tools, [...path, 'tools']);
    }
  };

  if (kind !== 'completion') read(body.tools, ['tools']);
  if (kind === 'chat') read(body.functions, ['functions'], 'function');
  if (kind === 'responses') {
    for (const { item, path } of turnsOf(request)) {
      if (item.type === 'additional_tools' || item.type === 'tool_search_output') read(item.tools, [...path, 'tools']);
    }
  }
  return tools;
});
