import { unsupportedReasoning } from '../../../../src/lint/rules/model/unsupported-reasoning';
import { chat, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

testRule(unsupportedReasoning, {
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
      message: /or "high", not "extreme"/,
    },
    minimal: {
      body: chat('gpt-5.1', { reasoning_effort: 'minimal' }),
      at: '/reasoning_effort',
      message: 'gpt-5.1 takes the effort "none", "low", "medium" or "high", not "minimal".',
      suggestions: { 'Set "reasoning_effort" to "low"': chat('gpt-5.1', { reasoning_effort: 'low' }) },
    },
    'max in chat': {
      body: chat('gpt-6-sol', { reasoning_effort: 'max' }),
      at: '/reasoning_effort',
      message: /only in a Responses request/,
      suggestions: { 'Set "reasoning_effort" to "xhigh"': chat('gpt-6-sol', { reasoning_effort: 'xhigh' }) },
    },
    'none where a model always reasons': {
      kind: 'responses',
      body: responses('gpt-6.2-sol', { reasoning: { effort: 'none' } }),
      at: '/reasoning/effort',
      message: /not "none"/,
      suggestions: { 'Set "reasoning.effort" to "low"': responses('gpt-6.2-sol', { reasoning: { effort: 'low' } }) },
    },
    'an effort without reasoning': {
      kind: 'responses',
      body: responses('gpt-4.1', { reasoning: { effort: 'low', summary: 'auto' } }),
      at: '/reasoning/effort',
      message: /does not reason/,
      suggestions: { 'Remove "reasoning"': responses('gpt-4.1') },
    },
    'none without reasoning': {
      body: chat('gpt-4.1', { reasoning_effort: 'none' }),
      at: '/reasoning_effort',
      message: /does not reason/,
      fixed: chat('gpt-4.1'),
    },
    'a summary without reasoning': {
      kind: 'responses',
      body: responses('gpt-4.1', { reasoning: { summary: 'auto' } }),
      at: '/reasoning/summary',
      severity: 'warning',
      message: /nothing to summarize/,
      suggestions: { 'Remove "reasoning"': responses('gpt-4.1') },
    },
    'encrypted content without reasoning': {
      kind: 'responses',
      body: responses('gpt-4o', { include: ['reasoning.encrypted_content'] }),
      at: '/include/0',
      severity: 'warning',
      message: /encrypted/,
      fixed: responses('gpt-4o'),
    },
    "an alias of DeepSeek's": {
      provider: 'deepseek',
      body: chat('deepseek-flash', { reasoning_effort: 'medium' }),
      at: '/reasoning_effort',
      severity: 'hint',
      message: 'DeepSeek reads the effort "medium" as "high".',
      suggestions: { 'Set "reasoning_effort" to "high"': chat('deepseek-flash', { reasoning_effort: 'high' }) },
    },
  },
});
