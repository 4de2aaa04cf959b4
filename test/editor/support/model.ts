import assert from 'node:assert/strict';

/** In a *.live.test.ts file: the real model, and an llmreq.json that sends every request to it. */
export function liveModel() {
  const { LLMREQ_LIVE_URL: baseUrl, LLMREQ_LIVE_MODEL: model } = process.env;
  assert.ok(baseUrl && model, 'Only files named *.live.test.ts are given a model server.');
  const config = { endpoints: { live: { provider: 'ollama', baseUrl } }, routes: [{ files: '**', endpoint: 'live' }] };
  return { baseUrl, model, config };
}
