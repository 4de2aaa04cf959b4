import { testRule } from '../../rule-tester';
import { assistant, reasoningItem, responses } from '../requests';

const answer = { ...assistant, id: 'msg_1' };
const replaying = (fields) => responses({ ...reasoningItem, ...fields }, answer);
const content = [{ type: 'reasoning_text', text: 'The moon is high.' }];

testRule('reasoning-item-field', {
  defaults: { kind: 'responses' },
  clean: {
    'empty content': replaying({ content: [] }),
    'plain text on DeepSeek': { provider: 'deepseek', body: replaying({ content }) },
  },
  flagged: {
    'a status': {
      body: replaying({ status: 'completed' }),
      at: '/input/0/status',
      underlines: '"status"',
      message: /"status"/,
      fixed: replaying({}),
    },
    'plain text': {
      body: replaying({ content }),
      at: '/input/0/content',
      underlines: '"content"',
      message: /plain text/,
      suggestions: { 'Remove the reasoning item': responses(answer) },
    },
  },
});
