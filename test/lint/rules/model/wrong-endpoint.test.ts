import { chat, completion, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

testRule('wrong-endpoint', {
  clean: {
    'a model of both kinds': chat('gpt-6-luna'),
    'an unknown model': chat('gpt-7'),
    'a gateway that translates': { provider: 'openrouter', body: chat('openai/gpt-5.4-pro') },
    'a fine-tune with a telling suffix': chat('ft:gpt-9:acme:a-tts-bot:1'),
  },
  flagged: {
    'a Responses model in chat': {
      body: chat('gpt-5.2-pro-2025-12-11'),
      at: '/model',
      underlines: '"gpt-5.2-pro-2025-12-11"',
      message:
        'gpt-5.2-pro-2025-12-11 works with /responses, not with /chat/completions. "llmreq migrate --to responses" converts the file.',
    },
    'a chat model in a completion': {
      kind: 'completion',
      body: completion('gpt-6-sol'),
      at: '/model',
      underlines: '"gpt-6-sol"',
      message: /--to chat/,
    },
    'an audio model in Responses': {
      kind: 'responses',
      body: responses('gpt-audio-1.5'),
      at: '/model',
      underlines: '"gpt-audio-1.5"',
      message: /--to chat/,
    },
    'a kind on which sources differ': {
      body: chat('gpt-5.6-cyber'),
      at: '/model',
      underlines: '"gpt-5.6-cyber"',
      severity: 'warning',
      message: /works with \/responses/,
    },
    'a model that writes no text': {
      provider: 'openrouter',
      body: chat('openai/text-embedding-3-small'),
      at: '/model',
      underlines: '"openai/text-embedding-3-small"',
      severity: 'warning',
      message: /is for embeddings, and does not work with \/chat\/completions\. Choose another model/,
    },
    'a model of another API': {
      body: chat('text-embedding-3-small'),
      at: '/model',
      underlines: '"text-embedding-3-small"',
      severity: 'warning',
      message: /API of its own/,
    },
  },
});
