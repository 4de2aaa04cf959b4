import { providerLimit } from '../../../../src/lint/rules/provider/provider-limit';
import { chat } from '../../bodies';
import { testRule } from '../../rule-tester';

const stops = (count) => Array.from({ length: count }, (_, index) => `end${index}`);

testRule(providerLimit, {
  clean: {
    'four stop strings': chat('gpt-4o', { stop: stops(4) }),
    'one long stop string': chat('gpt-4o', { stop: 'longer than four' }),
    'sixteen at DeepSeek': { provider: 'deepseek', body: chat('deepseek-flash', { stop: stops(16) }) },
    'any number elsewhere': { provider: 'generic', body: chat('m', { stop: stops(10), n: 9 }) },
    'characters that take two UTF-16 units': chat('gpt-4o', { prompt_cache_key: '😀'.repeat(64) }),
  },
  flagged: {
    'five stop strings': {
      body: chat('gpt-4o', { stop: stops(5) }),
      at: '/stop',
      message: 'OpenAI takes at most 4 items in "stop", and this has 5.',
    },
    'a long cache key': {
      body: chat('gpt-4o', { prompt_cache_key: 'k'.repeat(65) }),
      at: '/prompt_cache_key',
      message: /64 characters/,
    },
    'a doubtful limit': {
      provider: 'azure',
      body: chat('m', { stop: stops(5) }),
      at: '/stop',
      severity: 'warning',
      message: /is known to take/,
    },
    'several choices': {
      provider: 'groq',
      body: chat('m', { n: 2 }),
      at: '/n',
      message: 'Groq takes no "n" above 1.',
      suggestions: { 'Set "n" to 1': chat('m', { n: 1 }) },
    },
    'a lower bound': {
      provider: 'deepseek',
      body: chat('deepseek-flash', { top_p: 0 }),
      at: '/top_p',
      message: /above 0/,
    },
    'a clamped value': {
      provider: 'anthropic',
      body: chat('m', { temperature: 1.5 }),
      at: '/temperature',
      severity: 'warning',
      message: 'Anthropic lowers "temperature" to 1.',
      suggestions: { 'Set "temperature" to 1': chat('m', { temperature: 1 }) },
    },
  },
});
