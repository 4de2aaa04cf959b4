import assert from 'node:assert/strict';
import { join } from 'node:path';
import { environmentFor, findUpstream } from '../../src/capture/upstream';
import { Config } from '../../src/workspace/config';
import { variablesFor } from '../../src/workspace/variables';
import { scratch } from '../support/cli';

const [A, B] = ['https://a.test/v1', 'https://b.test/v1'];

function upstream(env, { dotenv = '', ...flags } = {}) {
  const path = join(scratch({ '.git/HEAD': '', '.env': dotenv }), 'a');
  return findUpstream(flags, variablesFor({ path, config: Config.NONE }, env)).baseUrl;
}

describe('findUpstream', () => {
  it('takes the flag, then either variable, then .env, then the default of the SDKs', () => {
    assert.equal(upstream({ OPENAI_BASE_URL: B }, { baseUrl: A }), A);
    assert.equal(upstream({ OPENAI_BASE_URL: A, OPENAI_API_BASE: `${A}/` }), A);
    assert.equal(upstream({ OPENAI_BASE_URL: '', OPENAI_API_BASE: A }, { dotenv: `OPENAI_BASE_URL=${B}` }), A);
    assert.equal(upstream({}, { dotenv: `OPENAI_BASE_URL=${B}` }), B);
    assert.equal(upstream({}), 'https://api.openai.com/v1');
  });

  it('never sends requests to a provider that is only named for lint', () => {
    assert.equal(upstream({ OPENAI_BASE_URL: A }, { provider: 'groq' }), A);
    assert.throws(() => upstream({}, { provider: 'ollama' }), /Give --base-url too/);
  });

  it('does not guess between two servers', () => {
    assert.throws(() => upstream({ OPENAI_BASE_URL: A, OPENAI_API_BASE: B }), /differ in the environment/);
    assert.throws(() => upstream({ OPENAI_API_KEY: 'k' }, { dotenv: `OPENAI_BASE_URL=${B}` }), /either server/);
  });
});

describe('environmentFor', () => {
  const url = 'http://127.0.0.1:1234/v1';

  it('sets both variables, and nothing else', () => {
    assert.deepEqual(environmentFor(url, { A: 'b' }), { A: 'b', OPENAI_BASE_URL: url, OPENAI_API_BASE: url });
  });

  it('keeps the relay from a proxy', () => {
    for (const [NO_PROXY, expected] of [
      [undefined, '127.0.0.1'],
      ['a.test', 'a.test,127.0.0.1'],
      ['*', '*'],
    ]) {
      const env = environmentFor(url, { http_proxy: 'proxy.test', NO_PROXY });
      assert.deepEqual([env.no_proxy, env.NO_PROXY], [expected, expected]);
    }
  });
});
