import { chat } from '../../bodies';
import { testRule } from '../../rule-tester';

testRule('temperature-with-top-p', {
  clean: {
    'one at its default': chat('gpt-5.4', { temperature: 0.2, top_p: 1 }),
    'both where they are refused anyway': chat('gpt-6-sol', { temperature: 0.2, top_p: 0.5 }),
  },
  flagged: {
    'both changed': {
      body: chat('gpt-5.4', { temperature: 0.2, top_p: 0.5 }),
      at: '/top_p',
      underlines: '"top_p"',
      message: /hard to tune together/,
      suggestions: {
        'Remove "top_p"': chat('gpt-5.4', { temperature: 0.2 }),
        'Remove "temperature"': chat('gpt-5.4', { top_p: 0.5 }),
      },
    },
  },
});
