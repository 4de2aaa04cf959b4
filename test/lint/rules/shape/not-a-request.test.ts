import { testRule } from '../../rule-tester';
import { chat, chatWith, user } from '../requests';

testRule('not-a-request', {
  clean: {
    'a request': chat(user),
    'a request with a stray field': chatWith({ choices: 2 }),
    'a request just begun': { model: 'some-model' },
  },
  flagged: {
    'a chat reply': {
      body: { id: 'chatcmpl-1', object: 'chat.completion', choices: [] },
      at: '/object',
      underlines: '"object"',
      message: /saved reply/,
    },
    'a Responses reply': {
      kind: 'responses',
      body: { id: 'resp_1', model: 'some-model', output: [] },
      at: '/output',
      underlines: '"output"',
      message: /saved reply/,
    },
    'an error reply': {
      body: { error: { message: 'No.' } },
      at: '/error',
      underlines: '"error"',
      message: /saved reply/,
    },
    'a line of a Batch file': {
      body: { custom_id: '1', method: 'POST', body: chat(user) },
      at: '/body',
      underlines: '"body"',
      message: /inside "body"/,
      suggestions: { 'Keep only the contents of "body"': chat(user) },
    },
  },
});
