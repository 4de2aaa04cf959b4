import { chat, chatTools, responses, responsesTools } from '../../bodies';
import { testRule } from '../../rule-tester';

const inChat = (name) => chat('gpt-5.4', { tools: chatTools, tool_choice: { type: 'function', function: { name } } });
const allowing = (name) =>
  responses('gpt-5.4', {
    tools: responsesTools,
    tool_choice: { type: 'allowed_tools', mode: 'auto', tools: [{ type: 'function', name }] },
  });

testRule('undeclared-tool', {
  clean: {
    'a declared name': inChat('get_time'),
    'a preview of a built-in tool': {
      kind: 'responses',
      body: responses('gpt-5.4', { tools: [{ type: 'web_search' }], tool_choice: { type: 'web_search_preview' } }),
    },
    'a name inside a namespace': {
      kind: 'responses',
      body: responses('gpt-5.4', {
        tools: [{ type: 'namespace', name: 'time', description: 'Clocks', tools: responsesTools }],
        tool_choice: { type: 'function', name: 'get_time' },
      }),
    },
  },
  flagged: {
    'a typo in chat': {
      body: inChat('get_tiem'),
      at: '/tool_choice/function/name',
      underlines: '"get_tiem"',
      severity: 'warning',
      message: 'No tool is named "get_tiem". Did you mean "get_time"?',
      suggestions: { 'Set "tool_choice.function.name" to "get_time"': inChat('get_time') },
    },
    'an allowed tool in Responses': {
      kind: 'responses',
      body: allowing('search'),
      at: '/tool_choice/tools/0/name',
      underlines: '"search"',
      message: 'No tool is named "search".',
      suggestions: { 'Set "name" to "get_time"': allowing('get_time') },
    },
    'a built-in tool': {
      kind: 'responses',
      body: responses('gpt-5.4', { tools: responsesTools, tool_choice: { type: 'image_generation' } }),
      at: '/tool_choice/type',
      underlines: '"image_generation"',
      message: /no tool of the type/,
    },
  },
});
