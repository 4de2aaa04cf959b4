import { wrongEndpoint } from '../../../../src/lint/rules/model/wrong-endpoint';
import { chat, completion, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

testRule(wrongEndpoint, {
  clean: {
    'a model of both kinds': chat('gpt-6-luna'),
    'an unknown model': chat('gpt-7'),
    'a retired model, which has its own rule': chat('gpt-3.5-turbo-instruct'),
    'a deployment of the same name': { provider: 'azure', body: chat('gpt-5.4-pro') },
    'a fine-tune with a telling suffix': chat('ft:gpt-9:acme:a-tts-bot:1'),
  },
  flagged: {
    'a Responses model in chat': {
      body: chat('gpt-5.2-pro-2025-12-11'),
      at: '/model',
      message:
        'gpt-5.2-pro-2025-12-11 serves /responses, not /chat/completions. "llmreq migrate --to responses" converts the file.',
    },
    'a chat model in a completion': {
      kind: 'completion',
      body: completion('gpt-6-sol'),
      at: '/model',
      message: /--to chat/,
    },
    'an audio model in Responses': {
      kind: 'responses',
      body: responses('gpt-audio-1.5'),
      at: '/model',
      message: /--to chat/,
    },
    'a kind on which sources differ': {
      body: chat('gpt-5.6-cyber'),
      at: '/model',
      severity: 'warning',
      message: /serves \/responses/,
    },
    'a model of another API': {
      body: chat('text-embedding-3-small'),
      at: '/model',
      severity: 'warning',
      message: /API of its own/,
    },
  },
});
