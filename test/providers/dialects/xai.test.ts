import assert from 'node:assert/strict';
import { llmreq, scratch } from '../../support/cli';

describe('xAI', () => {
  it('gets a Grok request, with its own key', async () => {
    const cwd = scratch({ 'a.chat.json': '{"model": "grok-4.6", "messages": [{"role": "user", "content": "Hi"}]}' });
    const env = { XAI_API_KEY: 'for-xai', OPENAI_BASE_URL: 'https://gateway.example.com/v1' };
    const { stdout } = await llmreq(['run', 'a.chat.json', '--dry-run'], { cwd, env });
    assert.match(stdout, /^POST https:\/\/api\.x\.ai\/v1\/chat\/completions$/m);
    assert.match(stdout, /Key from XAI_API_KEY/);
  });
});
