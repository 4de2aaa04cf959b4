import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { kindOf } from '../../src/kinds/kind';
import { ParsedText } from '../../src/json/parse';
import { llmreq } from '../support/cli';

const FOUNDING_FIELDS = {
  completion:
    'model prompt suffix max_tokens temperature top_p n best_of stream stream_options logprobs echo stop presence_penalty frequency_penalty logit_bias user seed',
  chat: 'model messages thinking max_tokens temperature top_p frequency_penalty presence_penalty response_format stop stream stream_options tools tool_choice logprobs top_logprobs',
  responses: 'model instructions input tools include max_output_tokens previous_response_id temperature top_p user',
};

describe('the examples', () => {
  it('lint clean', async () => {
    const { stdout } = await llmreq(['lint', '--format', 'json', '--date', '2026-12-31'], { cwd: resolve('examples') });
    assert.deepEqual(JSON.parse(stdout), []);
  });

  for (const [kind, fields] of Object.entries(FOUNDING_FIELDS)) {
    it(`show every founding field of ${kind}`, () => {
      const shown = readdirSync('examples', { recursive: true })
        .filter((name) => kindOf(name) === kind)
        .flatMap((name) => Object.keys(new ParsedText(readFileSync(join('examples', name), 'utf8')).value));
      assert.deepEqual(
        fields.split(' ').filter((field) => !shown.includes(field)),
        [],
      );
    });
  }
});
