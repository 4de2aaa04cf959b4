import assert from 'node:assert/strict';
import { costOf } from '../../src/providers/cost';
import { findModel } from '../../src/providers/models';

const at = new Date('2026-12-31T12:00:00Z');
const terra = (usage, billing = {}) => costOf(findModel('gpt-6.1-terra', 'openai'), usage, { at, ...billing });

describe('costOf', () => {
  it('prices fresh, cached, written and output tokens', () => {
    const usage = { input: 200_000, cached: 100_000, cacheWrite: 40_000, output: 10_000 };
    assert.equal(terra(usage), 0.165);
    assert.equal(terra(usage, { cacheTtl: '12h' }), 0.215);
  });

  it('reprices the whole of a long request', () => {
    assert.equal(terra({ input: 272_000, output: 100_000 }), 0.772);
    assert.equal(terra({ input: 300_000, output: 100_000 }), 1.35);
  });

  it('follows the service tier', () => {
    const costs = ['flex', 'default', 'priority', 'ultrafast'].map((serviceTier) =>
      terra({ output: 1e6 }, { serviceTier }),
    );
    assert.deepEqual(costs, [2.5, 5, 10, undefined]);
  });

  it("halves DeepSeek's price off-peak, which includes weekends", () => {
    const flash = (time) => costOf(findModel('deepseek-flash', 'deepseek'), { output: 1e6 }, { at: new Date(time) });
    const times = ['2026-12-31T01:00Z', '2026-12-31T04:00Z', '2026-12-31T09:59Z', '2026-12-26T02:00Z'];
    assert.deepEqual(times.map(flash), [1.2, 0.6, 1.2, 0.6]);
  });

  it('gives nothing, rather than zero, for what is unknown', () => {
    assert.equal(terra({}), undefined);
    assert.equal(costOf(undefined, { input: 5 }, { at }), undefined);
    assert.equal(costOf(findModel('gpt-6.2-astra', 'openai'), { input: 5 }, { at }), undefined);
  });
});
