import { set } from '../../../request/edit';
import type { Rule } from '../../rule';
import { turnsOf } from './turns';

export const unsupportedRole: Rule = {
  id: 'unsupported-role',
  severity: 'error',
  summary: 'DeepSeek\'s chat has no "developer" or "function" role.',
  kinds: ['chat'],
  providers: ['deepseek'],
  *check(request) {
    for (const { item, path } of turnsOf(request)) {
      if (item.role === 'developer') {
        yield {
          path: [...path, 'role'],
          message: 'DeepSeek has no "developer" role in chat. Use "system".',
          fix: { title: 'Use "system"', edits: [set([...path, 'role'], 'system')] },
        };
      } else if (item.role === 'function') {
        const message = 'DeepSeek has no "function" role. Use "tool_calls", and answer with a "tool" message.';
        yield { path: [...path, 'role'], message };
      }
    }
  },
};
