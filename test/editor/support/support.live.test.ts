import assert from 'node:assert/strict';
import { liveModel } from '.';

describe('a launch with a model', () => {
  it('can reach it from the editor', async () => {
    const { baseUrl, model } = liveModel();
    const { data } = await (await fetch(`${baseUrl}/models`)).json();
    assert.deepEqual(
      data.map(({ id }) => id),
      [`${model}:latest`],
    );
  });
});
