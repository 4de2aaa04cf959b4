import { set } from '../../../request/edit';
import { asArray } from '../../../request/json';
import { isThinking } from '../../effort';
import type { Rule } from '../../rule';
import { hasToolCalls, turnsOf } from './turns';

export const reasoningContent: Rule = {
  id: 'reasoning-content',
  severity: 'error',
  summary: 'While it thinks with tools, DeepSeek needs its earlier reasoning back.',
  kinds: ['chat'],
  *check(request) {
    if (request.provider.id !== 'deepseek') return;
    const answers = turnsOf(request).filter(({ item }) => item.role === 'assistant' && item.prefix !== true);

    if (asArray(request.body.tools).length === 0) {
      const unread = answers.find(({ item }) => item.reasoning_content);
      const message = 'DeepSeek reads earlier reasoning only in a request that has tools.';
      if (unread) yield { path: [...unread.path, 'reasoning_content'], on: 'key', message, severity: 'hint' };
      return;
    }

    if (!isThinking(request)) return;
    for (const { item, path } of answers) {
      if (item.reasoning_content != null) continue;
      const at = [...path, 'reasoning_content'];
      yield {
        path: at,
        message:
          'While thinking is on and there are tools, DeepSeek needs the "reasoning_content" of each earlier answer.',
        // The documentation asks for it on every turn, but only turns that call tools are reported to be refused.
        severity: hasToolCalls(item) ? 'error' : 'warning',
        fix: { title: 'Add an empty "reasoning_content"', edits: [set(at, '', 'content')] },
      };
    }
  },
};
