import { chat, chatTools } from '../../bodies';
import { testRule } from '../../rule-tester';

const tools = chatTools;
const none = (model) => ({ 'Set "reasoning_effort" to "none"': chat(model, { tools, reasoning_effort: 'none' }) });

testRule('tools-while-reasoning', {
  clean: {
    'effort none': chat('gpt-6-luna', { tools, reasoning_effort: 'none' }),
    'a default of none': chat('gpt-5.4', { tools }),
    'an older model': chat('gpt-5.2', { tools, reasoning_effort: 'high' }),
    'custom tools': chat('gpt-6-luna', { tools: [{ type: 'custom', custom: { name: 'sql' } }] }),
  },
  flagged: {
    'the default effort': {
      body: chat('gpt-6-luna', { tools }),
      at: '/tools',
      underlines: '"tools"',
      message: /as it does by default/,
      suggestions: none('gpt-6-luna'),
    },
    'a written effort': {
      body: chat('gpt-5.4-mini', { tools, reasoning_effort: 'low' }),
      at: '/reasoning_effort',
      underlines: '"low"',
      message: /refuses function tools/,
      suggestions: none('gpt-5.4-mini'),
    },
    'an unconfirmed default': {
      body: chat('gpt-5.5', { tools }),
      at: '/tools',
      underlines: '"tools"',
      severity: 'hint',
      message: /may refuse/,
      suggestions: none('gpt-5.5'),
    },
    'a model that always reasons': {
      body: chat('gpt-6.2-sol', { tools }),
      at: '/tools',
      underlines: '"tools"',
      message: /only in a Responses request/,
    },
    'old-style functions': {
      body: chat('gpt-6.2-sol', { functions: [tools[0].function] }),
      at: '/functions',
      underlines: '"functions"',
      message: /only in a Responses request/,
    },
    'a model that presumably does the same': {
      body: chat('gpt-6.3-astra', { tools }),
      at: '/tools',
      underlines: '"tools"',
      severity: 'warning',
      message: /very likely/,
    },
  },
});
