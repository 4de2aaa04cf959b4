import { testRule } from '../../rule-tester';
import {
  calling,
  callItem,
  chat,
  chatTool,
  chatWith,
  closed,
  flatTool,
  responsesWith,
  STRING,
  toolCall,
  toolMessage,
} from '../requests';

const parameters = closed({ port: STRING });
const inChat = (tool) => chatWith({ tools: [tool] });
const inResponses = (tool) => responsesWith({ tools: [tool] });
const nested = chatTool({ parameters });
const flat = flatTool({ parameters });
const native = { name: 'tide', input_schema: parameters };
const called = (call) => chat({ ...calling(), tool_calls: [call] }, toolMessage('a'));

testRule('tool-shape', {
  clean: {
    'a nested tool in chat': inChat(nested),
    'a flat tool in Responses': { kind: 'responses', body: inResponses(flat) },
  },
  flagged: {
    'a flat tool in chat': {
      body: inChat(flat),
      at: '/tools/0/function',
      underlines: '{',
      message: /is nested/,
      fixed: inChat(nested),
    },
    'a flat custom tool in chat': {
      body: inChat({ type: 'custom', name: 'sql' }),
      at: '/tools/0/custom',
      underlines: '{',
      message: /is nested/,
      fixed: inChat({ type: 'custom', custom: { name: 'sql' } }),
    },
    'a nested tool in Responses': {
      kind: 'responses',
      body: inResponses(nested),
      at: '/tools/0/function',
      underlines: '"function"',
      message: /is flat/,
      fixed: inResponses(flat),
    },
    "Anthropic's tool in chat": {
      body: inChat(native),
      at: '/tools/0/function',
      underlines: '{',
      message: /is nested/,
      fixed: inChat(nested),
    },
    "Anthropic's tool in Responses": {
      kind: 'responses',
      body: inResponses(native),
      at: '/tools/0/input_schema',
      underlines: '"input_schema"',
      message: /Anthropic/,
      fixed: inResponses(flat),
    },
    "MCP's name for the schema": {
      body: inChat(chatTool({ inputSchema: parameters })),
      at: '/tools/0/function/inputSchema',
      underlines: '"inputSchema"',
      severity: 'warning',
      message: /MCP/,
      fixed: inChat(nested),
    },
    "Gemini's declarations": {
      body: inChat({ functionDeclarations: [] }),
      at: '/tools/0/functionDeclarations',
      underlines: '"functionDeclarations"',
      message: /Gemini/,
    },
    '"strict" outside the function': {
      body: inChat({ ...nested, strict: true }),
      at: '/tools/0/strict',
      underlines: '"strict"',
      severity: 'warning',
      message: /inside "function"/,
      suggestions: { 'Move it into "function"': inChat(chatTool({ parameters, strict: true })) },
    },
    'a flat call in chat': {
      body: called(callItem('a')),
      at: '/messages/0/tool_calls/0/function',
      underlines: '{',
      message: /inside "function"/,
      fixed: called(toolCall('a')),
    },
  },
});
