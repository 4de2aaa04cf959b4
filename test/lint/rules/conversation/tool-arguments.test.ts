import { toolArguments } from '../../../../src/lint/rules/conversation/tool-arguments';
import { testRule } from '../../rule-tester';
import { callItem, chat, outputItem, responses, toolCall, toolMessage } from '../requests';

const called = (text) => chat({ role: 'assistant', tool_calls: [toolCall('a', 'tide', text)] }, toolMessage('a'));
const at = '/messages/0/tool_calls/0/function/arguments';

testRule(toolArguments, {
  clean: { JSON: called('{"port": "Brest"}') },
  flagged: {
    'a Python dict': { body: called("{'port': 'Brest'}"), at, message: /not valid JSON/ },
    'nothing, on Ollama': {
      provider: 'ollama',
      body: called(''),
      at,
      severity: 'error',
      message: /not valid JSON/,
      fixed: called('{}'),
    },
    'arguments cut short in Responses': {
      kind: 'responses',
      body: responses({ ...callItem('a'), arguments: '{"po' }, outputItem('a')),
      at: '/input/0/arguments',
      message: /not valid JSON/,
    },
  },
});
