import { refusedValue } from '../../../../src/lint/rules/provider/refused-value';
import { chat, completion, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

const format = { type: 'json_schema', json_schema: { name: 'answer', schema: { type: 'object', properties: {} } } };

testRule(refusedValue, {
  clean: {
    'a schema at OpenAI': chat('gpt-6-sol', { response_format: format }),
    'a batch at vLLM': { kind: 'completion', provider: 'vllm', body: completion('m', { prompt: ['a', 'b'] }) },
    'a stored conversation': { kind: 'responses', body: responses('gpt-6-sol', { conversation: { id: 'conv_1' } }) },
  },
  flagged: {
    'a schema in DeepSeek chat': {
      provider: 'deepseek',
      body: chat('deepseek-flash', { response_format: format }),
      at: '/response_format/type',
      message: /only in a Responses request/,
    },
    'a batch at Ollama': {
      kind: 'completion',
      provider: 'ollama',
      body: completion('m', { prompt: ['a', 'b'] }),
      at: '/prompt',
      message: /one string/,
    },
    'a suffix at vLLM': {
      kind: 'completion',
      provider: 'vllm',
      body: completion('m', { suffix: 'a' }),
      at: '/suffix',
      severity: 'warning',
      message: /suffix/,
      suggestions: { 'Remove "suffix"': completion('m') },
    },
    "a chat reply's id": {
      kind: 'responses',
      body: responses('gpt-6-sol', { previous_response_id: 'chatcmpl-1' }),
      at: '/previous_response_id',
      message: /begins with "resp"/,
    },
  },
});
