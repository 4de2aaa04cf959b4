import { remove } from '../../../request/edit';
import type { Rule } from '../../rule';
import { errorAt } from '../support';
import { turnsOf } from './turns';

export const misplacedPrefix: Rule = {
  id: 'misplaced-prefix',
  severity: 'error',
  summary: 'Only the last message, an assistant one, can be a prefix for the model to continue.',
  kinds: ['chat'],
  providers: ['deepseek', 'mistral'],
  *check(request) {
    const { provider } = request;
    const turns = turnsOf(request);
    for (const turn of turns) {
      if (turn.item.prefix !== true || (turn === turns.at(-1) && turn.item.role === 'assistant')) continue;
      const path = [...turn.path, 'prefix'];
      yield {
        path,
        message: '"prefix" belongs only on the last message, and that must be the assistant\'s.',
        severity: errorAt(['deepseek'], provider),
        suggestions: [{ title: 'Remove "prefix"', edits: [remove(path)] }],
        explains: [path],
      };
    }
  },
};
