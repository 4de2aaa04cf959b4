import { remove } from '../../../request/edit';
import { isEmptyList } from '../../../request/json';
import type { Rule } from '../../rule';
import { VALIDATORS } from '../support';
import { turnsOf } from './turns';

export const emptyToolCalls: Rule = {
  id: 'empty-tool-calls',
  severity: 'error',
  summary: 'A message that calls no tool must leave "tool_calls" out.',
  kinds: ['chat'],
  providers: VALIDATORS,
  *check(request) {
    const { provider } = request;
    for (const { item, path } of turnsOf(request)) {
      if (!isEmptyList(item.tool_calls)) continue;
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
