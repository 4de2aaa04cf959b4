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

  it('keeps comments, and names the suffix that allows them', async () => {
    const body = '{"model": "gpt-6-luna" // cheap\n}';
    const { stdout, stderr } = await llmreq(['import'], { input: `curl $BASE/responses -d '${body}'` });
    assert.deepEqual(
      [stdout, stderr],
      [`${body}\n`, 'This is a responses request: save it as NAME.responses.jsonc.\n'],
    );
  });

  it('prints no request and exits with 2 when there is none', async () => {
    for (const input of ['', 'ls -l']) {
      const { code, stdout, stderr } = await llmreq(['import'], { input });
      assert.deepEqual([code, stdout], [2, '']);
      assert.match(stderr, /curl command/);
    }
  });
});
