import { unsupportedRole } from '../../../../src/lint/rules/conversation/unsupported-role';
import { testRule } from '../../rule-tester';
import { chat, user } from '../requests';

const opening = (role) => chat({ role, content: 'Be brief.' }, user);

testRule(unsupportedRole, {
  defaults: { provider: 'deepseek' },
  clean: { system: opening('system'), 'developer on OpenAI': { provider: 'openai', body: opening('developer') } },
  flagged: {
    developer: {
      body: opening('developer'),
      at: '/messages/0/role',
      message: /Use "system"/,
      fixed: opening('system'),
    },
    function: {
      body: chat(user, { role: 'function', name: 'tide', content: 'High' }),
      at: '/messages/1/role',
      message: /no "function" role/,
    },
  },
});
