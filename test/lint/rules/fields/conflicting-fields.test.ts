import { conflictingFields } from '../../../../src/lint/rules/fields/conflicting-fields';
import { chat, completion, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

const asking = (fields) => responses('gpt-6-sol', fields);
const window = { background: true, background_options: { completion_window: '8h' } };
const search = { tools: [{ type: 'web_search' }] };
const persistent = (fields) =>
  asking({ tools: [{ type: 'clock' }], reasoning: { experimental: { persistent: { deadline: '24h' } }, ...fields } });

testRule(conflictingFields, {
  clean: {
    'as many candidates as choices': { kind: 'completion', body: completion('m', { n: 2, best_of: 2 }) },
    'one candidate, streamed': { kind: 'completion', body: completion('m', { best_of: 1, stream: true }) },
    'both limits where one is ignored': {
      provider: 'deepseek',
      body: chat('deepseek-flash', { max_tokens: 5, max_completion_tokens: 5 }),
    },
    'both limits where one is refused': chat('gpt-6-sol', { max_tokens: 5, max_completion_tokens: 5 }),
  },
  flagged: {
    'two equal limits': {
      body: chat('gpt-4o', { max_tokens: 5, max_completion_tokens: 5 }),
      at: '/max_tokens',
      message: /not both/,
      fixed: chat('gpt-4o', { max_completion_tokens: 5 }),
    },
    'two different limits': {
      body: chat('gpt-4o', { max_tokens: 5, max_completion_tokens: 9 }),
      at: '/max_tokens',
      message: /not both/,
      suggestions: {
        'Remove "max_tokens"': chat('gpt-4o', { max_completion_tokens: 9 }),
        'Remove "max_completion_tokens"': chat('gpt-4o', { max_tokens: 5 }),
      },
    },
    'a prediction with several choices': {
      body: chat('gpt-4o', { n: 2, prediction: { type: 'content', content: 'a' } }),
      at: '/n',
      severity: 'warning',
      message: /prediction/,
      suggestions: { 'Remove "prediction"': chat('gpt-4o', { n: 2 }) },
    },
    'fewer candidates than choices': {
      kind: 'completion',
      body: completion('m', { n: 3, best_of: 2 }),
      at: '/best_of',
      message: /at least "n"/,
      suggestions: { 'Set "best_of" to 3': completion('m', { n: 3, best_of: 3 }) },
    },
    'streamed candidates': {
      kind: 'completion',
      body: completion('m', { best_of: 2, stream: true }),
      at: '/best_of',
      message: /cannot be streamed/,
      suggestions: {
        'Set "stream" to false': completion('m', { best_of: 2, stream: false }),
        'Remove "best_of"': completion('m', { stream: true }),
      },
    },
    'echo with a suffix': {
      kind: 'completion',
      provider: 'deepseek',
      body: completion('deepseek-flash', { echo: true, suffix: 'a' }),
      at: '/echo',
      message: /"suffix"/,
      suggestions: { 'Remove "echo"': completion('deepseek-flash', { suffix: 'a' }) },
    },
    'two histories': {
      kind: 'responses',
      body: asking({ previous_response_id: 'resp_1', conversation: 'conv_1' }),
      at: '/previous_response_id',
      message: /not both/,
      suggestions: {
        'Remove "previous_response_id"': asking({ conversation: 'conv_1' }),
        'Remove "conversation"': asking({ previous_response_id: 'resp_1' }),
      },
    },
    'a long window, streamed': {
      kind: 'responses',
      body: asking({ ...window, stream: true }),
      at: '/stream',
      message: /streamed/,
      suggestions: { 'Remove "stream"': asking(window) },
    },
    'a long window on flex': {
      kind: 'responses',
      body: asking({ ...window, service_tier: 'flex' }),
      at: '/service_tier',
      message: /standard/,
      suggestions: { 'Remove "service_tier"': asking(window) },
    },
    'persistent reasoning with an effort': {
      kind: 'responses',
      body: persistent({ effort: 'low' }),
      at: '/reasoning/effort',
      message: /no effort/,
      suggestions: { 'Remove "reasoning.effort"': persistent({}) },
    },
    'web search in JSON mode': {
      kind: 'responses',
      body: asking({ input: 'JSON', ...search, text: { format: { type: 'json_object' } } }),
      at: '/text/format/type',
      message: /JSON mode/,
    },
    'web search at minimal effort': {
      kind: 'responses',
      today: '2026-01-01',
      body: responses('gpt-5', { ...search, reasoning: { effort: 'minimal' } }),
      at: '/reasoning/effort',
      message: /more than minimal/,
      suggestions: {
        'Set "reasoning.effort" to "low"': responses('gpt-5', { ...search, reasoning: { effort: 'low' } }),
      },
    },
  },
});
