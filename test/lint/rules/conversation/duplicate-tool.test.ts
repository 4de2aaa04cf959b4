import { duplicateTool } from '../../../../src/lint/rules/conversation/duplicate-tool';
import { testRule } from '../../rule-tester';
import { chatTool, chatWith, flatTool, responsesWith } from '../requests';

const namespace = (name) => ({ type: 'namespace', name, description: 'Tides.', tools: [flatTool()] });
const twice = {
  body: chatWith({ tools: [chatTool(), chatTool()] }),
  at: '/tools/1/function/name',
  message: 'An earlier tool is also called "tide".',
  suggestions: { 'Remove this tool': chatWith({ tools: [chatTool()] }) },
};

testRule(duplicateTool, {
  clean: {
    'one name in two namespaces': {
      kind: 'responses',
      body: responsesWith({ tools: [namespace('north'), namespace('tide'), flatTool()] }),
    },
  },
  flagged: { 'a repeat': twice, 'a repeat on DeepSeek': { ...twice, provider: 'deepseek', severity: 'error' } },
});
