import { chat } from '../../bodies';
import { testRule } from '../../rule-tester';

const typo = (written, meant) => ({
  body: chat(written),
  at: '/model',
  message: new RegExp(`Did you mean "${meant}"`),
  suggestions: { [`Set "model" to "${meant}"`]: chat(meant) },
});

testRule('unknown-model', {
  clean: {
    'a newer version': chat('gpt-6.4-sol'),
    'a new sibling': chat('gpt-6.2-luna'),
    'a new model of DeepSeek': { provider: 'deepseek', body: chat('deepseek-v5-pro') },
    'a new name that is close to a known one': { provider: 'gemini', body: chat('gemini-4-xenon') },
    'a sibling of a known model': { provider: 'mistral', body: chat('pixtral-large-2512') },
    'a fine-tune of an unknown model': { provider: 'mistral', body: chat('ft:mistral-tiny-2312:a:b') },
    "any vendor's model at a gateway": { provider: 'azure', body: chat('claude-opus-5') },
    'any id at another host': { provider: 'ollama', body: chat('gpt4o') },
    "the user's own": { models: { gpt4o: {} }, body: chat('gpt4o') },
  },
  flagged: {
    'a doubled letter': { ...typo('gpt-6-lunna', 'gpt-6-luna'), underlines: '"gpt-6-lunna"' },
    'a missing hyphen': { ...typo('gpt4o', 'gpt-4o'), underlines: '"gpt4o"' },
    'a dot for a hyphen': {
      ...typo('claude-opus-5.5', 'claude-opus-5-5'),
      provider: 'anthropic',
      underlines: '"claude-opus-5.5"',
    },
    'a missing owner': { ...typo('gpt-oss-20b', 'openai/gpt-oss-20b'), provider: 'groq', underlines: '"gpt-oss-20b"' },
    capitals: { ...typo('GPT-5.4', 'gpt-5.4'), underlines: '"GPT-5.4"' },
    "a router's prefix": { ...typo('openai/gpt-6-sol', 'gpt-6-sol'), underlines: '"openai/gpt-6-sol"' },
    "another vendor's model": {
      body: chat('deepseek-flash'),
      at: '/model',
      underlines: '"deepseek-flash"',
      message: '"deepseek-flash" is a model of DeepSeek, and this request goes to OpenAI.',
    },
    'an id that only the SDK has': {
      body: chat('gpt-5.1-mini'),
      at: '/model',
      underlines: '"gpt-5.1-mini"',
      message: 'OpenAI may refuse the model "gpt-5.1-mini". There is no such model.',
    },
    'the name of open weights': {
      provider: 'deepseek',
      body: chat('deepseek-r1'),
      at: '/model',
      underlines: '"deepseek-r1"',
      message: /serves "deepseek-flash" or "deepseek-v4-pro"/,
    },
  },
});
