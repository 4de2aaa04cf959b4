import { chat, messages, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

const format = { type: 'json_object' };
const inChat = (turns) => chat('gpt-6-sol', { messages: turns, response_format: format });
const inResponses = (fields) => responses('gpt-6-sol', { text: { format }, ...fields });

testRule('json-mode-word', {
  clean: {
    'the word in a part, in any case': inChat([{ role: 'user', content: [{ type: 'text', text: 'As jSoN' }] }]),
    'a stored history': { kind: 'responses', body: inResponses({ previous_response_id: 'resp_1' }) },
    'a server that needs no word': { provider: 'llama.cpp', body: inChat(messages) },
  },
  flagged: {
    chat: {
      body: inChat(messages),
      at: '/response_format/type',
      underlines: '"json_object"',
      message: 'JSON mode needs the word "JSON" somewhere in "messages".',
      suggestions: { 'Add "Answer in JSON."': inChat([{ role: 'system', content: 'Answer in JSON.' }, ...messages]) },
    },
    'the word only in the instructions': {
      kind: 'responses',
      body: inResponses({ instructions: 'JSON' }),
      at: '/text/format/type',
      underlines: '"json_object"',
      message: /"instructions" is not searched/,
      suggestions: {
        'Add "Answer in JSON."': inResponses({ instructions: 'JSON', input: 'Hello\n\nAnswer in JSON.' }),
      },
    },
  },
});
