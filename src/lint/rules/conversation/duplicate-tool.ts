import { remove } from '../../../json/edit';
import { quote } from '../../../text/wording';
import type { Rule } from '../../rule';

export const duplicateTool: Rule = {
  id: 'duplicate-tool',
  severity: 'warning',
  summary: 'No two tools in a list may share a name.',
  on: ['tools'],
  *check(request) {
    const seen = new Map<unknown, Set<string>>();
    for (const { type, definition, definitionPath, path, list } of request.tools) {
      const key = type === 'mcp' ? 'server_label' : 'name';
      const name = definition[key];
      if (typeof name !== 'string') continue;
      const names = seen.get(list) ?? seen.set(list, new Set()).get(list)!;
      // Servers and namespaces are named apart from the tools that can be called.
      const identity = type === 'mcp' || type === 'namespace' ? `${type} ${name}` : name;
      if (names.has(identity)) {
        yield {
          path: [...definitionPath, key],
          message: `An earlier tool is also named ${quote(name)}. Rename or remove one of them.`,
          suggestions: [{ title: 'Remove this tool', edits: [remove(path)] }],
        };
      }
      names.add(identity);
    }
  },
};
