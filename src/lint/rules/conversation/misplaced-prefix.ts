import { remove } from '../../../json/edit';
import type { Rule } from '../../rule';

export const misplacedPrefix: Rule = {
  id: 'misplaced-prefix',
  severity: 'error',
  summary: 'Only the last message, an assistant one, can be a prefix for the model to continue.',
  kinds: ['chat'],
  *check(request) {
    const items = request.items;
    for (const turn of items) {
      if (turn.item.prefix !== true || (turn === items.at(-1) && turn.item.role === 'assistant')) continue;
      const path = [...turn.path, 'prefix'];
      yield {
        path,
        message: '"prefix" belongs only on the last message, and that must be the assistant\'s.',
        suggestions: [{ title: 'Remove "prefix"', edits: [remove(path)] }],
        covers: [path],
      };
    }
  },
};
