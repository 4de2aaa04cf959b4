import { testRule } from '../../rule-tester';
import { chatTool, chatWith, flatTool, responsesWith } from '../requests';

const inChat = (choice) => chatWith({ tools: [chatTool()], tool_choice: choice });
const inResponses = (choice) => responsesWith({ tools: [flatTool()], tool_choice: choice });
const allowed = { mode: 'auto', tools: [chatTool()] };

testRule('tool-choice-shape', {
  defaults: { at: '/tool_choice' },
  clean: {
    'a mode': inChat('auto'),
    'a nested choice in chat': inChat(chatTool()),
    'a flat choice in Responses': { kind: 'responses', body: inResponses(flatTool()) },
    '"any" on Mistral': { provider: 'mistral', body: inChat('any') },
  },
  flagged: {
    'a bare name': { body: inChat('tide'), message: /bare name/, fixed: inChat(chatTool()), underlines: '"tide"' },
    '"any"': { body: inChat('any'), message: /"required"/, fixed: inChat('required'), underlines: '"any"' },
    'a flat choice in chat': {
      body: inChat(flatTool()),
      message: /In Chat Completions/,
      fixed: inChat(chatTool()),
      underlines: '"tool_choice"',
    },
    'a nested choice in Responses': {
      kind: 'responses',
      body: inResponses(chatTool()),
      message: /In Responses/,
      fixed: inResponses(flatTool()),
      underlines: '"tool_choice"',
    },
    "Anthropic's mode": {
      body: inChat({ type: 'auto' }),
      message: /not an object/,
      fixed: inChat('auto'),
      underlines: '"tool_choice"',
    },
    "Anthropic's forced tool": {
      body: inChat({ type: 'tool', name: 'tide' }),
      message: /In Chat Completions/,
      fixed: inChat(chatTool()),
      underlines: '"tool_choice"',
    },
    'flat allowed tools in chat': {
      body: inChat({ type: 'allowed_tools', ...allowed }),
      message: /inside "allowed_tools"/,
      fixed: inChat({ type: 'allowed_tools', allowed_tools: allowed }),
      underlines: '"tool_choice"',
    },
  },
});
