import { toolChoiceShape } from '../../../../src/lint/rules/shape/tool-choice-shape';
import { testRule } from '../../rule-tester';
import { chatTool, chatWith, flatTool, responsesWith } from '../requests';

const inChat = (choice) => chatWith({ tools: [chatTool()], tool_choice: choice });
const inResponses = (choice) => responsesWith({ tools: [flatTool()], tool_choice: choice });
const allowed = { mode: 'auto', tools: [chatTool()] };

testRule(toolChoiceShape, {
  defaults: { at: '/tool_choice' },
  clean: {
    'a mode': inChat('auto'),
    'a nested choice in chat': inChat(chatTool()),
    'a flat choice in Responses': { kind: 'responses', body: inResponses(flatTool()) },
    '"any" on Mistral': { provider: 'mistral', body: inChat('any') },
  },
  flagged: {
    'a bare name': { body: inChat('tide'), message: /bare name/, fixed: inChat(chatTool()) },
    '"any"': { body: inChat('any'), message: /"required"/, fixed: inChat('required') },
    'a flat choice in chat': { body: inChat(flatTool()), message: /In chat/, fixed: inChat(chatTool()) },
    'a nested choice in Responses': {
      kind: 'responses',
      body: inResponses(chatTool()),
      message: /In Responses/,
      fixed: inResponses(flatTool()),
    },
    "Anthropic's mode": { body: inChat({ type: 'auto' }), message: /not an object/, fixed: inChat('auto') },
    "Anthropic's forced tool": {
      body: inChat({ type: 'tool', name: 'tide' }),
      message: /In chat/,
      fixed: inChat(chatTool()),
    },
    'flat allowed tools in chat': {
      body: inChat({ type: 'allowed_tools', ...allowed }),
      message: /inside "allowed_tools"/,
      fixed: inChat({ type: 'allowed_tools', allowed_tools: allowed }),
    },
  },
});
