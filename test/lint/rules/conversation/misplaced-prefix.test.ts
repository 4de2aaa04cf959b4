import { testRule } from '../../rule-tester';
import { assistant, chat, user } from '../requests';

const prefix = { ...assistant, prefix: true };

testRule('misplaced-prefix', {
  defaults: { provider: 'deepseek' },
  clean: {
    'a last assistant message': chat(user, prefix),
    'false anywhere': chat(user, { ...assistant, prefix: false }, user),
  },
  flagged: {
    'an earlier message': {
      body: chat(user, prefix, user),
      at: '/messages/1/prefix',
      underlines: 'true',
      message: /only on the last/,
      suggestions: { 'Remove "prefix"': chat(user, assistant, user) },
    },
    "the user's message": {
      body: chat({ ...user, prefix: true }),
      at: '/messages/0/prefix',
      underlines: 'true',
      message: /assistant's/,
      suggestions: { 'Remove "prefix"': chat(user) },
    },
  },
});
