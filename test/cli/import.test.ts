import assert from 'node:assert/strict';
import { llmreq } from '../support/cli';

describe('llmreq import', () => {
  it('prints the request alone, and says what to call it', async () => {
    const input = `curl https://api.openai.com/v1/responses -H 'Authorization: Bearer k' -d '{"model":"gpt-6-luna"}'`;
    assert.deepEqual(await llmreq(['import'], { input }), {
      code: 0,
      stdout: '{\n  "model": "gpt-6-luna"\n}\n',
      stderr: 'This is a responses request: save it as NAME.responses.json.\n',
    });
  });

  it('prints no request and exits with 2 when there is none', async () => {
    for (const input of ['', 'ls -l']) {
      const { code, stdout, stderr } = await llmreq(['import'], { input });
      assert.deepEqual([code, stdout], [2, '']);
      assert.match(stderr, /curl command/);
    }
  });
});
