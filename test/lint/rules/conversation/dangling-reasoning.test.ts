import { testRule } from '../../rule-tester';
import { assistant, callItem, outputItem, reasoningItem, responses, user } from '../requests';

const removed = (...input) => ({ 'Remove the reasoning item': responses(...input) });

testRule('dangling-reasoning', {
  defaults: { kind: 'responses' },
  clean: {
    'reasoning before its call': responses(user, reasoningItem, { ...callItem('a'), id: 'fc_1' }, outputItem('a')),
    'another provider': { provider: 'deepseek', body: responses(user, reasoningItem) },
  },
  flagged: {
    'reasoning at the end': {
      body: responses(user, reasoningItem),
      at: '/input/1',
      underlines: '{',
      message: /must be followed/,
      suggestions: removed(user),
    },
    'reasoning before the user': {
      body: responses(reasoningItem, user),
      at: '/input/0',
      underlines: '{',
      message: /must be followed/,
      suggestions: removed(user),
    },
    'an answer without its id': {
      body: responses(reasoningItem, assistant),
      at: '/input/0',
      underlines: '{',
      severity: 'warning',
      message: /lost its "id"/,
      suggestions: removed(assistant),
    },
  },
});
