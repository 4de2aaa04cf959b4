import { testRule } from '../../rule-tester';
import { chat, chatWith, user } from '../requests';

testRule('camel-case-field', {
  clean: { snake_case: chatWith({ top_p: 1 }), 'a name that is no field either way': chatWith({ highTide: 1 }) },
  flagged: {
    topP: {
      body: chatWith({ topP: 1 }),
      at: '/topP',
      underlines: '"topP"',
      message: 'In a request, "topP" is spelt "top_p".',
      fixed: chatWith({ top_p: 1 }),
    },
    "a provider's own field": {
      provider: 'vllm',
      severity: 'warning',
      body: chatWith({ topK: 4 }),
      at: '/topK',
      underlines: '"topK"',
      message: /"top_k"/,
      fixed: chatWith({ top_k: 4 }),
    },
    'a capital, once': {
      body: { model: 'some-model', Messages: [user] },
      at: '/Messages',
      underlines: '"Messages"',
      message: /"messages"/,
      fixed: chat(user),
    },
    'both spellings': {
      body: chatWith({ topP: 1, top_p: 0.5 }),
      at: '/topP',
      underlines: '"topP"',
      message: /"top_p"/,
    },
  },
});
