import { testDialect } from '../dialect-tester';

const user = { role: 'user', content: 'Hi' };
const chat = (more) => ({ model: 'deepseek-v4-pro', messages: [user], ...more });
const responses = (more) => ({ model: 'deepseek-v4-pro', input: 'Hi', ...more });

testDialect('deepseek', {
  clean: {
    'its own fields': chat({ thinking: { type: 'disabled' }, user_id: 'u' }),
    'thinking with no type': chat({ thinking: {} }),
    'its own role': chat({ messages: [{ role: 'latest_reminder', content: 'It is Monday.' }, user] }),
  },
  warnings: {
    'a seed': [chat({ seed: 1 }), '/seed', 'ignored-field'],
    'several completions': [{ model: 'deepseek-v4-pro', prompt: 'Once', max_tokens: 9, n: 2 }, '/n', 'ignored-field'],
    'an item that it does not read': [
      responses({ input: [{ type: 'compaction', encrypted_content: 'x' }, user] }),
      '/input/0/type',
      'ignored-field',
    ],
    'a place for web search': [
      responses({ tools: [{ type: 'web_search', user_location: { type: 'approximate', city: 'Oslo' } }] }),
      '/tools/0/user_location',
      'ignored-field',
    ],
  },
});
