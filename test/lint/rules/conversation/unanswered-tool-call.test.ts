import { testRule } from '../../rule-tester';
import { calling, callItem, chat, outputItem, responses, toolMessage, user } from '../requests';

const add = 'Add a result to fill in';

testRule('unanswered-tool-call', {
  clean: {
    'results in any order': chat(user, calling('a', 'b'), toolMessage('b'), toolMessage('a')),
    'a result under a misspelt role': chat(user, calling('a'), { ...toolMessage('a'), role: 'tol' }),
    'a result that lacks its id': chat(user, calling('a'), { role: 'tool', content: 'High' }),
    'a result with a mistyped id': chat(user, calling('a'), toolMessage('b')),
    'a result that is only late': chat(user, calling('a'), user, toolMessage('a')),
    'an output after another message': { kind: 'responses', body: responses(callItem('a'), user, outputItem('a')) },
    'an output of a misspelt type': {
      kind: 'responses',
      body: responses(callItem('a'), { ...outputItem('a'), type: 'function_output' }),
    },
    'an asynchronous call': { kind: 'responses', body: responses({ ...callItem('a'), async: true }, user) },
  },
  flagged: {
    'one of two calls': {
      body: chat(user, calling('a', 'b'), toolMessage('a')),
      at: '/messages/1/tool_calls/1/id',
      underlines: '"b"',
      message: 'The call "b" has no result. Add a "tool" message with this id after it.',
      suggestions: { [add]: chat(user, calling('a', 'b'), toolMessage('b', ''), toolMessage('a')) },
    },
    'an id that was answered only in an earlier round, on an unknown server': {
      provider: 'generic',
      severity: 'warning',
      body: chat(user, calling('a'), toolMessage('a'), calling('a')),
      at: '/messages/3/tool_calls/0/id',
      underlines: '"a"',
      message: /no result/,
      suggestions: { [add]: chat(user, calling('a'), toolMessage('a'), calling('a'), toolMessage('a', '')) },
    },
    'a call in Responses': {
      kind: 'responses',
      body: responses(callItem('a'), user),
      at: '/input/0/call_id',
      underlines: '"a"',
      message: /"function_call_output" item/,
      suggestions: { [add]: responses(callItem('a'), outputItem('a', ''), user) },
    },
    'a search that the client was to run': {
      kind: 'responses',
      body: responses({ type: 'tool_search_call', execution: 'client', call_id: 'a', arguments: {} }),
      at: '/input/0/call_id',
      underlines: '"a"',
      message: /"tool_search_output"/,
    },
  },
});
