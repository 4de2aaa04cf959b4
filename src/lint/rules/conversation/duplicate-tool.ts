import { remove } from '../../../request/edit';
import type { Rule } from '../../rule';
import { toolsOf } from '../schemas/tools';
import { errorAt, quote } from '../support';

export const duplicateTool: Rule = {
  id: 'duplicate-tool',
  severity: 'warning',
  summary: 'No two tools in a list may share a name.',
  kinds: ['chat', 'responses'],
  about: toolsOf,
  *check(request) {
    const seen = new Map<unknown, Set<string>>();
    for (const { type, definition, definitionPath, path, list } of toolsOf(request)) {
      const key = type === 'mcp' ? 'server_label' : 'name';
      const name = definition[key];
      if (typeof name !== 'string') continue;
      const names = seen.get(list) ?? seen.set(list, new Set()).get(list)!;
      // Servers and namespaces are named apart from the tools that can be called.
      const identity = type === 'mcp' || type === 'namespace' ? `${type} ${name}` : name;
      if (names.has(identity)) {
        yield {
          path: [...definitionPath, key],
          message: `An earlier tool is also called ${quote(name)}.`,
          severity: errorAt(['deepseek'], request.provider),
          suggestions: [{ title: 'Remove this tool', edits: [remove(path)] }],
        };
      }
      names.add(identity);
    }
  },
};
