import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { openaiModelCapabilities } from '@ai-sdk/openai';
import { calcPrice } from '@pydantic/genai-prices';
import { costOf } from '../../src/providers/cost';
import { findModel, modelsOf } from '../../src/providers/models';

const sdk = readFileSync('node_modules/openai/resources/shared.d.ts', 'utf8');
const idsOf = (type) => [...new RegExp(`type ${type} = (.*);`).exec(sdk)[1].matchAll(/'(.+?)'/g)].map(([, id]) => id);
const models = modelsOf('openai');

describe('the model table', () => {
  it('names only successors that it has, and that outlive their models', () => {
    for (const vendor of ['openai', 'deepseek']) {
      for (const { id, shutdown, successor } of modelsOf(vendor).filter((model) => model.shutdown)) {
        assert.ok((findModel(successor, vendor).shutdown ?? '9999') > shutdown, id);
      }
    }
  });

  it("has every model of OpenAI's SDK", () => {
    const missing = [...idsOf('ChatModel'), ...idsOf('ResponsesModel')].filter((id) => !findModel(id, 'openai'));
    assert.deepEqual(missing, ['gpt-5.1-mini']);
  });

  it('keeps to Responses the models that the SDK has only there', () => {
    for (const id of idsOf('ResponsesModel')) assert.deepEqual(findModel(id, 'openai').kinds, ['responses'], id);
  });

  it("has the SDK's shutdown dates", () => {
    const comment = sdk.slice(0, sdk.indexOf('export type ChatModel')).replace(/\s*\n \*\s*/g, ' ');
    const dates = new Map();
    for (const [, ids, date] of comment.matchAll(/- ("[^:]+"): Announced shutdown date: ([\d-]+)/g)) {
      for (const id of JSON.parse(`[${ids}]`)) dates.set(id, date);
    }
    assert.ok(dates.size > 60);
    for (const id of idsOf('ChatModel')) assert.equal(findModel(id, 'openai')?.shutdown, dates.get(id), id);
  });

  it("has the AI SDK's efforts, and its word on tools in chat", () => {
    let compared = 0;
    for (const { id, efforts, chatTools } of models) {
      const { responses, chat } = openaiModelCapabilities(id)?.endpoints ?? {};
      if (!responses) continue;
      compared += 1;
      const theirs = responses.capabilities.reasoning.efforts ?? [];
      // The server's own refusals list the efforts of these models, and "none" is not among them.
      assert.deepEqual(efforts, id.startsWith('gpt-5.1-codex') ? theirs.filter((one) => one !== 'none') : theirs, id);
      if (chat && efforts.length > 0) assert.equal(chatTools === undefined, chat.capabilities.tools.withReasoning, id);
    }
    assert.ok(compared >= 30);
  });

  it('gives the costs that genai-prices gives', () => {
    // A weekday at DeepSeek's peak.
    const at = new Date('2026-12-30T02:00:00Z');
    let compared = 0;
    for (const model of [...models, ...modelsOf('deepseek')].filter(({ price }) => price)) {
      for (const input of [10_000, 300_000]) {
        const cached = model.price.cached ? 4000 : 0;
        const usage = { input_tokens: input, cache_read_tokens: cached, output_tokens: 500 };
        const theirs = calcPrice(usage, model.id, { providerId: model.vendor, timestamp: at });
        if (!theirs) continue;
        compared += 1;
        const ours = costOf(model, { input, cached, output: 500 }, { at });
        assert.ok(Math.abs(ours - theirs.total_price) < 1e-9, `${model.id}, ${input}: ${ours}, ${theirs.total_price}`);
      }
    }
    assert.ok(compared > 50);
  });
});
