import { testRule } from '../../rule-tester';
import { calling, callItem, chat, outputItem, responses, toolMessage, user } from '../requests';

testRule('orphan-tool-result', {
  clean: {
    'a search answered as a function': {
      kind: 'responses',
      body: responses({ type: 'tool_search_call', execution: 'client', call_id: 'a', arguments: {} }, outputItem('a')),
    },
    'an answered call': chat(user, calling('a'), toolMessage('a')),
    'a call under a misspelt role': chat(user, { ...calling('a'), role: 'asistant' }, toolMessage('a')),
    'a call that lacks its id': chat(user, calling(undefined), toolMessage('a')),
    'a call that is on the server': {
      kind: 'responses',
      body: { ...responses(outputItem('a')), previous_response_id: 'resp_1' },
    },
    'a call given by reference': {
      kind: 'responses',
      body: responses({ type: 'item_reference', id: 'fc_1' }, outputItem('a')),
    },
  },
  flagged: {
    'a result with no call': {
      body: chat(user, toolMessage('a')),
      at: '/messages/1/tool_call_id',
      underlines: '"a"',
      message: 'No tool call with the id "a" comes before this result. Add the call before it, or remove it.',
      suggestions: { 'Remove this result': chat(user) },
    },
    'a mistyped id': {
      body: chat(user, calling('a'), toolMessage('b')),
      at: '/messages/2/tool_call_id',
      underlines: '"b"',
      message: /Did you mean "a", which still needs a result/,
      suggestions: { 'Use "a"': chat(user, calling('a'), toolMessage('a')) },
    },
    'an output in Responses': {
      kind: 'responses',
      body: responses(user, outputItem('a')),
      at: '/input/1/call_id',
      underlines: '"a"',
      message: 'No tool call with the id "a" comes before this result. Add the call before it, or remove it.',
      suggestions: { 'Remove this result': responses(user) },
    },
    'an output of the wrong type': {
      kind: 'responses',
      body: responses(callItem('a'), { ...outputItem('a'), type: 'custom_tool_call_output' }),
      at: '/input/1/type',
      underlines: '"custom_tool_call_output"',
      severity: 'warning',
      message: /"function_call_output"/,
      suggestions: { 'Use "function_call_output"': responses(callItem('a'), outputItem('a')) },
    },
  },
});
