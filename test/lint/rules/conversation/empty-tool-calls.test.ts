import { testRule } from '../../rule-tester';
import { assistant, calling, chat, toolMessage, user } from '../requests';

const body = chat(user, { ...assistant, tool_calls: [] }, user);

testRule('empty-tool-calls', {
  clean: {
    'a call': chat(calling('a'), toolMessage('a')),
    'Mistral, which sends them so itself': { provider: 'mistral', body },
  },
  flagged: {
    'an empty list': {
      body,
      at: '/messages/1/tool_calls',
      underlines: '[]',
      message: /refuses an empty/,
      fixed: chat(user, assistant, user),
    },
  },
});
