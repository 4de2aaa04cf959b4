import { testRule } from '../../rule-tester';
import { calling, chat, responses, saying, toolMessage, user } from '../requests';

testRule('empty-content', {
  clean: {
    'null beside calls': chat(user, calling('a'), toolMessage('a')),
    'audio in place of content': chat(user, { role: 'assistant', audio: { id: 'audio_1' } }),
    'a misspelt key, which has its own finding': chat(user, { role: 'assistant', contnet: 'Rising.' }),
    'an empty list on Mistral': { provider: 'mistral', body: chat({ ...calling('a'), content: [] }, toolMessage('a')) },
  },
  flagged: {
    'a silent assistant': {
      body: chat(user, { role: 'assistant', content: null }),
      at: '/messages/1/content',
      underlines: 'null',
      message: /needs "content"/,
      suggestions: {
        'Remove the message': chat(user),
        'Give it empty text': chat(user, { role: 'assistant', content: '' }),
      },
    },
    'a silent assistant where empty text is refused too': {
      provider: 'mistral',
      body: chat(user, { role: 'assistant', content: null, prefix: false }, user),
      at: '/messages/1/content',
      underlines: 'null',
      message: /needs "content"/,
      suggestions: { 'Remove the message': chat(user, user) },
    },
    'no parts': {
      body: chat(saying()),
      at: '/messages/0/content',
      underlines: '[]',
      message: 'OpenAI refuses an empty "content".',
      fixed: chat({ role: 'user', content: '' }),
    },
    'an empty question': {
      kind: 'responses',
      body: responses({ role: 'user', content: '' }),
      at: '/input/0/content',
      underlines: '""',
      severity: 'hint',
      message: /is empty/,
    },
  },
});
