import { unsupportedFeature } from '../../../../src/lint/rules/model/unsupported-feature';
import { chat, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

const image = { type: 'image_url', image_url: { url: 'https://example.com/a.png' } };
const audio = { type: 'input_audio', input_audio: { data: 'UklGRg==', format: 'wav' } };
const saying = (model, part) => chat(model, { messages: [{ role: 'user', content: [part] }] });
const dropping = (model, field, value) => ({
  body: chat(model, { [field]: value }),
  at: `/${field}`,
  message: new RegExp(`not take "${field}"`),
  suggestions: { [`Remove "${field}"`]: chat(model) },
});

testRule(unsupportedFeature, {
  clean: {
    'the old limit at a host that has no other': {
      provider: 'ollama',
      models: { ours: { like: 'gpt-6-luna' } },
      body: chat('ours', { max_tokens: 5 }),
    },
    'the old limit on an old model': chat('gpt-4o', { max_tokens: 5, stop: 'x', verbosity: 'medium' }),
    'an image for a model that sees': saying('gpt-6-luna', image),
    'audio for an audio model': saying('gpt-audio', audio),
    "the user's correction": {
      models: { 'gpt-6-luna': { lacks: [], mayLack: [] } },
      body: chat('gpt-6-luna', { stop: 'x' }),
    },
  },
  flagged: {
    'a cache breakpoint before 5.6': {
      body: saying('gpt-5.4', { type: 'text', text: 'Hi', prompt_cache_breakpoint: { mode: 'explicit' } }),
      at: '/messages/0/content/0/prompt_cache_breakpoint',
      message: /cache breakpoints/,
      suggestions: { 'Remove the breakpoint': saying('gpt-5.4', { type: 'text', text: 'Hi' }) },
    },
    'tool search on a model without it': {
      kind: 'responses',
      body: responses('gpt-5.4-nano', { tools: [{ type: 'tool_search', execution: 'client' }] }),
      at: '/tools/0/type',
      message: /"tool_search"/,
    },
    streaming: {
      kind: 'responses',
      body: responses('gpt-5.5-pro', { stream: true }),
      at: '/stream',
      severity: 'warning',
      message: /does not stream/,
      suggestions: { 'Remove "stream"': responses('gpt-5.5-pro') },
    },
    max_tokens: {
      body: chat('gpt-6-sol', { max_tokens: 50 }),
      at: '/max_tokens',
      message: /its limit is "max_completion_tokens"/,
      fixed: chat('gpt-6-sol', { max_completion_tokens: 50 }),
    },
    'max_tokens beside its successor': {
      body: chat('gpt-6-sol', { max_tokens: 5, max_completion_tokens: 9 }),
      at: '/max_tokens',
      message: /does not take/,
      suggestions: { 'Remove "max_tokens"': chat('gpt-6-sol', { max_completion_tokens: 9 }) },
    },
    stop: dropping('gpt-6-luna', 'stop', ['x']),
    'stop on thinner evidence': { ...dropping('gpt-6-sol', 'stop', 'x'), severity: 'warning' },
    verbosity: dropping('gpt-4.1', 'verbosity', 'low'),
    'cache options': dropping('gpt-5.5', 'prompt_cache_options', { mode: 'explicit' }),
    'cache retention': { ...dropping('gpt-6-sol', 'prompt_cache_retention', '24h'), severity: 'warning' },
    flex: dropping('gpt-4o', 'service_tier', 'flex'),
    'web search options': dropping('gpt-5.4', 'web_search_options', { search_context_size: 'low' }),
    'sampling on a search model': dropping('gpt-5-search-api', 'temperature', 0.5),
    'one choice, written out': {
      body: chat('gpt-6-sol', { n: 1 }),
      at: '/n',
      severity: 'warning',
      message: /"n"/,
      fixed: chat('gpt-6-sol'),
    },
    'a cache in memory, once': {
      body: chat('gpt-6-sol', { prompt_cache_retention: 'in_memory' }),
      at: '/prompt_cache_retention',
      message: /in_memory/,
      suggestions: { 'Remove "prompt_cache_retention"': chat('gpt-6-sol') },
    },
    'pro mode': {
      kind: 'responses',
      body: responses('gpt-5.4', { reasoning: { mode: 'pro' } }),
      at: '/reasoning/mode',
      message: 'gpt-5.4 does not take "reasoning.mode": "pro".',
      suggestions: { 'Remove "reasoning"': responses('gpt-5.4') },
    },
    'an image for a text model': {
      provider: 'deepseek',
      body: saying('deepseek-v4-pro', image),
      at: '/messages/0/content/0',
      severity: 'warning',
      message: /images/,
    },
    'audio for a text model': {
      body: saying('gpt-4o', audio),
      at: '/messages/0/content/0',
      message: 'gpt-4o does not take audio.',
    },
    'an audio model without audio': { body: chat('gpt-audio'), at: '/model', message: /needs audio/ },
    'JSON mode on an early model': {
      today: '2024-01-01',
      body: chat('gpt-4', { messages: [{ role: 'user', content: 'JSON' }], response_format: { type: 'json_object' } }),
      at: '/response_format/type',
      message: /JSON mode/,
    },
    'a system message on the first o1': {
      today: '2025-01-01',
      body: chat('o1-mini', { messages: [{ role: 'system', content: 'Hello' }] }),
      at: '/messages/0/role',
      message: /system or developer/,
      suggestions: { 'Set "messages.0.role" to "user"': chat('o1-mini') },
    },
  },
});
