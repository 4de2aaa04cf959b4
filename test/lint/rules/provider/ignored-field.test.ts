import { chat, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

testRule('ignored-field', {
  defaults: { provider: 'deepseek' },
  clean: {
    'a field that works': chat('deepseek-flash', { max_tokens: 9 }),
    'values that ask for nothing': chat('deepseek-flash', { presence_penalty: 0, store: false }),
  },
  flagged: {
    'a limit that does nothing': {
      body: chat('deepseek-flash', { max_completion_tokens: 9 }),
      at: '/max_completion_tokens',
      underlines: '"max_completion_tokens"',
      message: 'DeepSeek ignores "max_completion_tokens". Use "max_tokens".',
      fixed: chat('deepseek-flash', { max_tokens: 9 }),
    },
    'a voice for a text model that is not asked to speak': {
      provider: 'openai',
      body: chat('gpt-4o-mini', { audio: { voice: 'alloy', format: 'wav' } }),
      at: '/audio',
      underlines: '"audio"',
      message: 'gpt-4o-mini ignores "audio".',
      suggestions: { 'Remove "audio"': chat('gpt-4o-mini') },
    },
    'lost history': {
      kind: 'responses',
      body: responses('deepseek-flash', { previous_response_id: 'resp_1' }),
      at: '/previous_response_id',
      underlines: '"previous_response_id"',
      message: /earlier turns/,
      suggestions: { 'Remove "previous_response_id"': responses('deepseek-flash') },
    },
    'a nested field': {
      kind: 'responses',
      body: responses('deepseek-flash', { reasoning: { effort: 'low', summary: 'auto' } }),
      at: '/reasoning/summary',
      underlines: '"summary"',
      message: /ignores/,
      suggestions: { 'Remove "reasoning.summary"': responses('deepseek-flash', { reasoning: { effort: 'low' } }) },
    },
    'an old guide': {
      provider: 'vllm',
      body: chat('m', { guided_regex: 'a+' }),
      at: '/guided_regex',
      underlines: '"guided_regex"',
      message: /structured_outputs/,
      suggestions: { 'Remove "guided_regex"': chat('m') },
    },
  },
});
