import { remove } from '../../../request/edit';
import type { Rule } from '../../rule';
import { toolsOf } from './tools';

export const ignoredStrict: Rule = {
  id: 'ignored-strict',
  severity: 'warning',
  summary: 'Anthropic ignores "strict" on a function.',
  kinds: ['chat'],
  providers: ['anthropic'],
  *check(request) {
    for (const { definition, definitionPath } of toolsOf(request)) {
      if (definition.strict !== true) continue;
      const path = [...definitionPath, 'strict'];
      yield {
        path,
        on: 'key',
        message: 'Anthropic ignores "strict", so the arguments may not match the schema.',
        suggestions: [{ title: 'Remove "strict"', edits: [remove(path)] }],
      };
    }
  },
};
