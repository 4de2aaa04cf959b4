import { testRule } from '../../rule-tester';
import { calling, callItem, chat, outputItem, responses, toolMessage, user } from '../requests';

const stored = { ...callItem('a'), id: 'fc_1' };

testRule('duplicate-id', {
  clean: {
    'an id used again in a later round': chat(user, calling('a'), toolMessage('a'), calling('a'), toolMessage('a')),
  },
  flagged: {
    'two calls with one id': {
      provider: 'deepseek',
      body: chat(user, calling('a', 'a'), toolMessage('a'), toolMessage('a')),
      at: '/messages/1/tool_calls/1/id',
      underlines: '"a"',
      message: /earlier call/,
    },
    'a second result': {
      body: chat(calling('a'), toolMessage('a'), toolMessage('a', 'Low')),
      at: '/messages/2/tool_call_id',
      underlines: '"a"',
      severity: 'warning',
      message: 'The call "a" already has a result.',
      suggestions: { 'Remove this result': chat(calling('a'), toolMessage('a')) },
    },
    'an item pasted twice, once': {
      kind: 'responses',
      body: responses(stored, stored, outputItem('a')),
      at: '/input/1/id',
      underlines: '"fc_1"',
      message: /earlier item/,
      suggestions: { 'Remove this item': responses(stored, outputItem('a')) },
    },
  },
});
