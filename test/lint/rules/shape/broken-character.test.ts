import { testRule } from '../../rule-tester';
import { chat } from '../requests';

const asking = (content) => chat({ role: 'user', content });

testRule('broken-character', {
  clean: {
    'a pair of escapes': { body: JSON.stringify(asking('🌊')).replace('🌊', '\\ud83c\\udf0a') },
    'text about an escape': asking('Write \\ud83c.'),
  },
  flagged: {
    'an emoji cut in two': {
      body: asking('🌊🌊'.slice(0, 3)),
      at: '/messages/0/content',
      underlines: '"🌊\\ud83c"',
      message: /^\\ud83c is half/,
      suggestions: { 'Remove the broken characters': asking('🌊') },
    },
  },
});
