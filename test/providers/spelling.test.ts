import assert from 'node:assert/strict';
import { PROVIDER_IDS } from '../../src/providers/directory';
import { catalogOf } from '../../src/providers/models/catalog';
import { modelSpelled } from '../../src/providers/models/spelling';

describe('modelSpelled', () => {
  it("knows every id of every catalog, alone and after its provider's name", () => {
    for (const provider of PROVIDER_IDS) {
      for (const id of catalogOf(provider)?.ids ?? []) {
        assert.ok(
          modelSpelled(id, undefined, () => true),
          id,
        );
        assert.ok(
          modelSpelled(`${provider}/${id}`, undefined, () => false),
          `${provider}/${id}`,
        );
      }
    }
  });

  it('takes no ordinary string for a model', () => {
    for (const text of ['next/server', 'node:fs', 'utf-8', 'text/html', 'auto', 'v1.2', 'lib/extract'])
      assert.equal(
        modelSpelled(text, undefined, () => true),
        undefined,
        text,
      );
  });
});
