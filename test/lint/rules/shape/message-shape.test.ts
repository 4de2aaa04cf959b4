import { testRule } from '../../rule-tester';
import {
  assistant,
  calling,
  callItem,
  chat,
  outputItem,
  reasoningItem,
  responses,
  toolMessage,
  user,
} from '../requests';

testRule('message-shape', {
  clean: {
    chat: chat(user, calling('a'), toolMessage('a')),
    Responses: { kind: 'responses', body: responses(user, callItem('a'), outputItem('a')) },
  },
  flagged: {
    'a tool message in Responses': {
      kind: 'responses',
      body: responses(callItem('a'), toolMessage('a')),
      at: '/input/1/role',
      underlines: '"tool"',
      message: /no "tool" role/,
      fixed: responses(callItem('a'), outputItem('a')),
    },
    'tool_calls in Responses': {
      kind: 'responses',
      body: responses(calling('a', 'b'), outputItem('a'), outputItem('b')),
      at: '/input/0/tool_calls',
      underlines: '"tool_calls"',
      message: /item of its own/,
      fixed: responses(callItem('a'), callItem('b'), outputItem('a'), outputItem('b')),
    },
    'a call item in chat': {
      body: chat(user, callItem('a'), toolMessage('a')),
      at: '/messages/1/type',
      underlines: '"function_call"',
      message: /"tool_calls"/,
      fixed: chat(user, calling('a'), toolMessage('a')),
    },
    'a second call item in chat': {
      body: chat(calling('a'), callItem('b'), toolMessage('a'), toolMessage('b')),
      at: '/messages/1/type',
      underlines: '"function_call"',
      message: /"tool_calls"/,
      fixed: chat(calling('a', 'b'), toolMessage('a'), toolMessage('b')),
    },
    'an output item in chat': {
      body: chat(calling('a'), outputItem('a')),
      at: '/messages/1/type',
      underlines: '"function_call_output"',
      message: /"tool" message/,
      fixed: chat(calling('a'), toolMessage('a')),
    },
    'a reasoning item in chat': {
      body: chat(user, reasoningItem),
      at: '/messages/1/type',
      underlines: '"reasoning"',
      message: /cannot take it back/,
      suggestions: { 'Remove the reasoning item': chat(user) },
    },
    "LangChain's role": {
      body: chat({ ...user, role: 'human' }),
      at: '/messages/0/role',
      underlines: '"human"',
      message: /"user"/,
      fixed: chat(user),
    },
    "Gemini's message": {
      body: chat(user, { role: 'model', parts: [{ text: 'Rising.' }] }),
      at: '/messages/1/parts',
      underlines: '"parts"',
      message: /Gemini/,
      fixed: chat(user, assistant),
    },
  },
});
