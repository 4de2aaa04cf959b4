import { responses } from '../../bodies';
import { testRule } from '../../rule-tester';

testRule('unserved-kind', {
  defaults: { kind: 'responses', body: responses('m'), at: '/model' },
  clean: { 'a kind that is served': { provider: 'groq', body: responses('m') } },
  flagged: {
    'a kind that is not': {
      provider: 'anthropic',
      message: /^Anthropic does not serve \/responses/,
      underlines: '"model"',
    },
    'an unconfirmed kind': { provider: 'gemini', severity: 'hint', message: /may not serve/, underlines: '"model"' },
  },
});
