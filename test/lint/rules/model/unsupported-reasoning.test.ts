import { chat, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

testRule('unsupported-reasoning', {
  clean: {
    'an effort on offer': chat('gpt-6-luna', { reasoning_effort: 'xhigh' }),
    'max in Responses': { kind: 'responses', body: responses('gpt-6-luna', { reasoning: { effort: 'max' } }) },
    'max at DeepSeek': { provider: 'deepseek', body: chat('deepseek-flash', { reasoning_effort: 'max' }) },
    'an unknown model': chat('gpt-7', { reasoning_effort: 'minimal' }),
    'a null effort': chat('gpt-4o', { reasoning_effort: null }),
  },
  flagged: {
    'an invented effort': {
      body: chat('gpt-5.1', { reasoning_effort: 'extreme' }),
      at: '/reasoning_effort',
      underlines: '"extreme"',
      message: /or "high", not "extreme"/,
    },
    minimal: {
      body: chat('gpt-5.1', { reasoning_effort: 'minimal' }),
      at: '/reasoning_effort',
      underlines: '"minimal"',
      message: 'gpt-5.1 takes the effort "none", "low", "medium" or "high", not "minimal".',
      suggestions: { 'Set "reasoning_effort" to "low"': chat('gpt-5.1', { reasoning_effort: 'low' }) },
    },
    'max in chat': {
      body: chat('gpt-6-sol', { reasoning_effort: 'max' }),
      at: '/reasoning_effort',
      underlines: '"max"',
      message: /only in a Responses request/,
      suggestions: { 'Set "reasoning_effort" to "xhigh"': chat('gpt-6-sol', { reasoning_effort: 'xhigh' }) },
    },
    'none where a model always reasons': {
      kind: 'responses',
      body: responses('gpt-6.2-sol', { reasoning: { effort: 'none' } }),
      at: '/reasoning/effort',
      underlines: '"none"',
      message: /not "none"/,
      suggestions: { 'Set "reasoning.effort" to "low"': responses('gpt-6.2-sol', { reasoning: { effort: 'low' } }) },
    },
    'an effort without reasoning': {
      kind: 'responses',
      body: responses('gpt-4.1', { reasoning: { effort: 'low', summary: 'auto' } }),
      at: '/reasoning/effort',
      underlines: '"effort"',
      message: /does not reason/,
      suggestions: { 'Remove "reasoning"': responses('gpt-4.1') },
    },
    'none without reasoning': {
      body: chat('gpt-4.1', { reasoning_effort: 'none' }),
      at: '/reasoning_effort',
      underlines: '"reasoning_effort"',
      message: /does not reason/,
      fixed: chat('gpt-4.1'),
    },
    'a summary without reasoning': {
      kind: 'responses',
      body: responses('gpt-4.1', { reasoning: { summary: 'auto' } }),
      at: '/reasoning/summary',
      underlines: '"summary"',
      severity: 'warning',
      message: /nothing to summarize/,
      suggestions: { 'Remove "reasoning"': responses('gpt-4.1') },
    },
    'encrypted content without reasoning': {
      kind: 'responses',
      body: responses('gpt-4o', { include: ['reasoning.encrypted_content'] }),
      at: '/include/0',
      underlines: '"reasoning.encrypted_content"',
      severity: 'warning',
      message: /encrypted/,
      fixed: responses('gpt-4o'),
    },
    "an alias of DeepSeek's": {
      provider: 'deepseek',
      body: chat('deepseek-flash', { reasoning_effort: 'medium' }),
      at: '/reasoning_effort',
      underlines: '"medium"',
      severity: 'hint',
      message: 'deepseek-flash reads the effort "medium" as "high".',
      suggestions: { 'Set "reasoning_effort" to "high"': chat('deepseek-flash', { reasoning_effort: 'high' }) },
    },
  },
});
