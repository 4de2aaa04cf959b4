import { testRule } from '../../rule-tester';
import { chat, chatWith, user } from '../requests';

testRule('sdk-argument', {
  clean: { "Gemini's own options": { provider: 'gemini', body: chatWith({ extra_body: { google: {} } }) } },
  flagged: {
    extra_body: {
      provider: 'vllm',
      severity: 'warning',
      body: chatWith({ extra_body: { top_k: 4 } }),
      at: '/extra_body',
      underlines: '"extra_body"',
      message: /top level/,
      fixed: chatWith({ top_k: 4 }),
    },
    'extra_body that would overwrite a field': {
      body: chatWith({ seed: 1, extra_body: { seed: 2 } }),
      at: '/extra_body',
      underlines: '"extra_body"',
      message: /top level/,
    },
    timeout: {
      body: chatWith({ timeout: 30 }),
      at: '/timeout',
      underlines: '"timeout"',
      message: /SDK's argument/,
      suggestions: { 'Remove "timeout"': chat(user) },
    },
    api_key: {
      body: chatWith({ api_key: 'none' }),
      at: '/api_key',
      underlines: '"api_key"',
      message: /environment/,
      suggestions: { 'Remove "api_key"': chat(user) },
    },
    'engine in place of model': {
      body: { engine: 'some-model', messages: [user] },
      at: '/engine',
      underlines: '"engine"',
      message: /"model"/,
      fixed: chat(user),
    },
  },
});
