import assert from 'node:assert/strict';
import { openrouter } from '../../../src/providers/dialects/openrouter';

describe("OpenRouter's model ids", () => {
  const cases = {
    'anthropic/claude-opus-4.6': { vendor: 'anthropic', id: 'claude-opus-4-6' },
    'openai/gpt-5.4:online': { vendor: 'openai', id: 'gpt-5.4' },
    'openai/gpt-5.4@preset/support': { vendor: 'openai', id: 'gpt-5.4' },
    'google/gemini-2.5-flash:nitro:online': { vendor: 'gemini', id: 'gemini-2.5-flash' },
    'x-ai/grok-4': { vendor: 'xai', id: 'grok-4' },
    'openai/gpt-oss-20b': undefined,
    'qwen/qwen3-32b': undefined,
    '@preset/support': undefined,
    'gpt-5.4': undefined,
  };
  for (const [id, expected] of Object.entries(cases)) {
    it(`reads ${id}`, () => assert.deepEqual(openrouter.upstream?.(id), expected));
  }
});
