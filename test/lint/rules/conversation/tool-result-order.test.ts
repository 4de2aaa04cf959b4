import { testRule } from '../../rule-tester';
import { assistant, calling, callItem, chat, outputItem, responses, toolMessage, user } from '../requests';

const title = 'Move the result to follow its call';

testRule('tool-result-order', {
  clean: {
    'results straight after their calls': chat(user, calling('a', 'b'), toolMessage('a'), toolMessage('b'), user),
    'a message in between in Responses': {
      kind: 'responses',
      body: responses(callItem('a'), assistant, outputItem('a')),
    },
  },
  flagged: {
    'a message in between': {
      body: chat(calling('a'), user, toolMessage('a')),
      at: '/messages/0/tool_calls/0/id',
      underlines: '"a"',
      message: /stands between/,
      suggestions: { [title]: chat(calling('a'), toolMessage('a'), user) },
    },
    'an output before its call': {
      kind: 'responses',
      body: responses(outputItem('a'), callItem('a'), user),
      at: '/input/0/call_id',
      underlines: '"a"',
      message: /comes before/,
      suggestions: { [title]: responses(callItem('a'), outputItem('a'), user) },
    },
    "a message in between in DeepSeek's Responses": {
      kind: 'responses',
      provider: 'deepseek',
      body: responses(callItem('a'), assistant, outputItem('a')),
      at: '/input/0/call_id',
      underlines: '"a"',
      message: /stands between/,
      suggestions: { [title]: responses(callItem('a'), outputItem('a'), assistant) },
    },
  },
});
