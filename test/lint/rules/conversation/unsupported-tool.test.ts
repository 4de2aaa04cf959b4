import { testRule } from '../../rule-tester';
import { chatTool, chatWith, flatTool, responsesWith } from '../requests';

const inChat = (tool) => ({
  body: chatWith({ tools: [tool, chatTool()] }),
  suggestions: { 'Remove this tool': chatWith({ tools: [chatTool()] }) },
});
const inResponses = (tool, model = 'deepseek-flash') => ({
  kind: 'responses',
  body: responsesWith({ model, tools: [tool, flatTool()] }),
  suggestions: { 'Remove this tool': responsesWith({ model, tools: [flatTool()] }) },
});

testRule('unsupported-tool', {
  defaults: { provider: 'deepseek', at: '/tools/0/type' },
  clean: {
    apply_patch: inResponses({ type: 'custom', name: 'apply_patch' }),
    'web search on Pro': inResponses({ type: 'web_search' }, 'deepseek-v4-pro'),
    "web search in OpenAI's Responses": { ...inResponses({ type: 'web_search' }), provider: 'openai' },
  },
  flagged: {
    "web search in OpenAI's chat": {
      ...inChat({ type: 'web_search' }),
      provider: 'openai',
      message: 'OpenAI refuses a "web_search" tool. Only Responses has this tool.',
      underlines: '"web_search"',
    },
    'a custom tool in chat': {
      ...inChat({ type: 'custom', custom: { name: 'sql' } }),
      message: /only "function"/,
      underlines: '"custom"',
    },
    'a custom tool in Responses': {
      ...inResponses({ type: 'custom', name: 'sql' }),
      message: /"apply_patch"/,
      underlines: '"custom"',
    },
    'an ignored tool': {
      ...inResponses({ type: 'image_generation' }),
      severity: 'warning',
      message: /ignores/,
      underlines: '"image_generation"',
    },
    'web search on Flash': {
      ...inResponses({ type: 'web_search' }),
      severity: 'warning',
      message: 'deepseek-flash may ignore a "web_search" tool.',
      underlines: '"web_search"',
    },
  },
});
