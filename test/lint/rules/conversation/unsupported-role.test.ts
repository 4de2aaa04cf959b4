import { testRule } from '../../rule-tester';
import { chat, user } from '../requests';

const opening = (role) => chat({ role, content: 'Be brief.' }, user);

testRule('unsupported-role', {
  defaults: { provider: 'deepseek' },
  clean: { system: opening('system'), 'developer on OpenAI': { provider: 'openai', body: opening('developer') } },
  flagged: {
    developer: {
      body: opening('developer'),
      at: '/messages/0/role',
      underlines: '"developer"',
      message: /Use "system"/,
      fixed: opening('system'),
    },
    function: {
      body: chat(user, { role: 'function', name: 'tide', content: 'High' }),
      at: '/messages/1/role',
      underlines: '"function"',
      message: 'DeepSeek refuses the role "function". Use "tool_calls", and answer with a "tool" message.',
    },
  },
});
