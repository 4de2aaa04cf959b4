import { insert, remove } from '../../../request/edit';
import { asArray, type JsonObject, type Path } from '../../../request/json';
import type { Report, Rule } from '../../rule';
import { toolsOf } from '../schemas/tools';
import { errorAt, isOpenAi, OPENAI } from '../support';
import { isWebUrl } from './inline-data';

const MCP_ADDRESSES = ['server_url', 'connector_id', 'tunnel_id'];

export const builtInTool: Rule = {
  id: 'built-in-tool',
  severity: 'error',
  summary: 'A built-in tool must be given what it works on.',
  kinds: ['responses'],
  *check(request) {
    const severity = errorAt(OPENAI, request.provider);
    const tools = toolsOf(request).filter(({ path }) => path[0] === 'tools');
    for (const { type, definition, path } of tools) {
      if (type === 'mcp') {
        const report = judgeMcp(definition, path);
        if (report) yield { severity, ...report };
      } else if (
        type === 'file_search' &&
        Array.isArray(definition.vector_store_ids) &&
        !definition.vector_store_ids.length
      ) {
        yield {
          path: [...path, 'vector_store_ids'],
          message: 'File search needs at least one vector store.',
          severity,
        };
      }
    }

    if (!isOpenAi(request.provider)) return;
    const search = tools.find(({ type }) => type === 'tool_search');
    const deferred = tools.find(({ definition }) => definition.defer_loading === true);
    if (deferred && !search) {
      const end = ['tools', asArray(request.body.tools).length];
      yield {
        path: [...deferred.path, 'defer_loading'],
        message: 'A deferred tool can be found only through a "tool_search" tool.',
        suggestions: [{ title: 'Add a "tool_search" tool', edits: [insert(end, { type: 'tool_search' })] }],
      };
    } else if (search && !deferred && search.definition.execution !== 'client') {
      yield {
        path: [...search.path, 'type'],
        message: 'Tool search has nothing to find, since no tool has "defer_loading": true.',
        severity: 'warning',
        suggestions: [{ title: 'Remove this tool', edits: [remove(search.path)] }],
      };
    }
  },
};

function judgeMcp(tool: JsonObject, path: Path): Report | undefined {
  const [first, second] = MCP_ADDRESSES.filter((key) => tool[key] != null);
  const choice = '"server_url", "connector_id" or "tunnel_id"';
  if (!first) return { path: [...path, 'server_url'], message: `An "mcp" tool needs ${choice}.` };
  if (second) return { path: [...path, second], on: 'key', message: `An "mcp" tool takes only one of ${choice}.` };
  if (typeof tool.server_url === 'string' && !isWebUrl(tool.server_url)) {
    return {
      path: [...path, 'server_url'],
      message: 'The address of an MCP server starts with "https://" or "http://".',
    };
  }
  if (typeof tool.server_label === 'string' && !/^[a-z][\w-]*$/i.test(tool.server_label)) {
    const message = 'A server label should start with a letter, and have only letters, digits, "_" and "-".';
    return { path: [...path, 'server_label'], message, severity: 'warning' };
  }
  return undefined;
}
