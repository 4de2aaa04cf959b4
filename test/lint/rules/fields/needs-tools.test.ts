import { chat, chatTools, responses, responsesTools } from '../../bodies';
import { testRule } from '../../rule-tester';

testRule('needs-tools', {
  clean: {
    'settings with tools': chat('gpt-5.4', { tools: chatTools, tool_choice: 'required', parallel_tool_calls: false }),
    'none at DeepSeek': { provider: 'deepseek', body: chat('deepseek-flash', { tool_choice: 'none' }) },
    'idle settings in Responses': {
      kind: 'responses',
      body: responses('gpt-5.4', { tools: [], tool_choice: 'auto', parallel_tool_calls: true }),
    },
    'tools that come with the input': {
      kind: 'responses',
      body: responses('gpt-6-sol', {
        input: [{ type: 'additional_tools', role: 'developer', tools: responsesTools }],
        tool_choice: 'required',
      }),
    },
  },
  flagged: {
    'an idle choice in chat': {
      body: chat('gpt-5.4', { tool_choice: 'auto' }),
      at: '/tool_choice',
      underlines: '"tool_choice"',
      message: '"tool_choice" needs at least one entry in "tools".',
      fixed: chat('gpt-5.4'),
    },
    'parallel calls beside an empty list': {
      body: chat('gpt-5.4', { tools: [], parallel_tool_calls: false }),
      at: '/parallel_tool_calls',
      underlines: '"parallel_tool_calls"',
      message: /needs/,
      fixed: chat('gpt-5.4', { tools: [] }),
    },
    'a function call without functions': {
      body: chat('gpt-5.4', { function_call: 'auto' }),
      at: '/function_call',
      underlines: '"function_call"',
      message: /"functions"/,
      fixed: chat('gpt-5.4'),
    },
    'a forced call in Responses': {
      kind: 'responses',
      body: responses('gpt-5.4', { tool_choice: 'required' }),
      at: '/tool_choice',
      underlines: '"tool_choice"',
      message: /needs/,
      suggestions: { 'Remove "tool_choice"': responses('gpt-5.4') },
    },
    'an empty list': {
      body: chat('gpt-5.4', { tools: [] }),
      at: '/tools',
      underlines: '[]',
      severity: 'warning',
      message: 'OpenAI may refuse an empty "tools".',
      fixed: chat('gpt-5.4'),
    },
  },
});
