import { remove } from '../../../request/edit';
import type { Rule } from '../../rule';
import { OPENAI } from '../support';
import { turnsOf } from './turns';

export const emptyToolCalls: Rule = {
  id: 'empty-tool-calls',
  severity: 'error',
  summary: 'A message that calls no tool must leave "tool_calls" out.',
  kinds: ['chat'],
  *check(request) {
    const { provider } = request;
    if (!OPENAI.includes(provider.id) && provider.id !== 'deepseek') return;
    for (const { item, path } of turnsOf(request)) {
      if (!Array.isArray(item.tool_calls) || item.tool_calls.length > 0) continue;
      const at = [...path, 'tool_calls'];
      yield {
        path: at,
        message: `${provider.name} refuses an empty "tool_calls". Leave it out.`,
        fix: { title: 'Remove "tool_calls"', edits: [remove(at)] },
        explains: [at],
      };
    }
  },
};
