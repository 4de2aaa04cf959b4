import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isOtherApis, shapeOf } from '../../../src/kinds';
import { mayBeCassette, mayHoldRequest } from '../../../src/workspace/sources/signs';

describe('mayHoldRequest', () => {
  it('is true of whatever has the shape of a request, also within a string', () => {
    const values = ['Hi', 1, null, [], ['Hi'], [1], [{ role: 'user' }], [{ parts: [] }], {}, { id: 'pmpt_1' }];
    const names = 'model messages input prompt instructions previous_response_id contents max_tokens options'.split(
      ' ',
    );
    const bodies = fc.dictionary(fc.constantFrom(...names), fc.constantFrom(...values), { maxKeys: 4 });
    let requests = 0;
    const property = fc.property(bodies, (body) => {
      if (!shapeOf(body) && !isOtherApis(body)) return true;
      requests += 1;
      const texts = [JSON.stringify(body), JSON.stringify(body, null, 2)];
      return [...texts, ...texts.map((text) => JSON.stringify({ text }))].every(mayHoldRequest);
    });
    fc.assert(property, { seed: 1, numRuns: 20_000 });
    assert.ok(requests > 500);
  });

  it('is true of a template, and of a list that starts with a comment', () => {
    assert.ok(mayHoldRequest('{"model": {{model}}, "messages": {{messages}}}'));

    assert.ok(mayHoldRequest('{"messages": [ // The first\n {"role": "user"}], "temperature": 0}'));
  });

  it('is false of schemas, prices, vocabularies and settings that use the same names', () => {
    for (const value of [
      { properties: { model: { type: 'string' }, input: { type: 'string' }, messages: { type: 'array' } } },
      { cost: { input: 0.5 }, modalities: { input: ['text'] } },
      { model: { vocab: { model: 1, input: 2, request: 3, scope: 4 } } },
      { request: 'launch', scope: ['comment'] },
    ])
      assert.equal(mayHoldRequest(JSON.stringify(value, null, 2)), false);
  });
});

describe('mayBeCassette', () => {
  it('is false of the description of an API, and of a comment', () => {
    assert.equal(
      mayBeCassette('service:\n  endpoints:\n    create:\n      method: POST\n      request: Body\n'),
      false,
    );
    assert.equal(mayBeCassette('# Keep the limit above the request: it is slow.\ncpu: 1\n'), false);
  });
});
