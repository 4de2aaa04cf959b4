import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { llmreq, scratch } from '../support/cli';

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

describe('llmreq import --out', () => {
  const chat = (model, content = 'Hi') => ({ model, messages: [{ role: 'user', content }] });
  const batch = (...bodies) =>
    bodies
      .map(
        (body, index) =>
          `${JSON.stringify({ custom_id: `r${index}`, method: 'POST', url: '/v1/chat/completions', body })}\n`,
      )
      .join('');
  const importIn = (cwd, ...paths) => llmreq(['import', ...paths, '--out', 'out'], { cwd });
  const savedIn = (cwd) =>
    readdirSync(join(cwd, 'out'))
      .sort()
      .map((name) => JSON.parse(readFileSync(join(cwd, 'out', name), 'utf8')));

  it('saves each distinct request in a folder once, and passes over other files', async () => {
    const cwd = scratch({
      'a.jsonl': batch(chat('a'), chat('b'), chat('a')),
      'deep/body.json': chat('c'),
      'package.json': { name: 'app' },
      'broken.json': '{',
    });
    assert.deepEqual(await importIn(cwd, '.'), { code: 0, stdout: '4 requests: 3 new files in out.\n', stderr: '' });
    assert.deepEqual(savedIn(cwd), [chat('a'), chat('b'), chat('c')]);
    assert.equal((await importIn(cwd, '.')).stdout, '4 requests: 0 new files in out, 3 already there.\n');
  });

  it('saves recorded bodies without their headers, and says what it skipped and where they went', async () => {
    const call = (url, body, status = 200) => ({
      request: {
        method: 'POST',
        url,
        headers: [{ name: 'authorization', value: 'Bearer k' }],
        postData: { text: JSON.stringify(body) },
      },
      response: { status },
    });
    const { messages } = chat();
    const entries = [
      call('https://api.openai.com/v1/chat/completions', chat('gpt-6-luna')),
      call('https://api.openai.com/v1/chat/completions', chat('gone'), 404),
      call('https://api.openai.com/v1/embeddings', { model: 'e', input: 'Hi' }),
      call('https://api.groq.com/openai/v1/chat/completions', chat('llama')),
      call('https://ours.openai.azure.com/openai/deployments/prod/chat/completions', { messages }),
    ];
    const cwd = scratch({ 'a.har': { log: { entries } } });
    const { code, stdout } = await importIn(cwd, 'a.har');
    assert.deepEqual([code, savedIn(cwd)], [0, [chat('gpt-6-luna'), chat('llama'), { messages }]]);
    assert.match(stdout, /^out\/request-\w+\.chat\.json names no model/m);
    assert.match(stdout, /\{"files":"out","models":\["llama"\],"endpoint":"groq"\}/);
    assert.match(stdout, /Skipped 1 request that the server refused\.\nSkipped 1 request for other APIs/);
  });

  it('names what it cannot read, and saves the rest', async () => {
    const cwd = scratch({ 'a.batch.jsonl': `${batch(chat('a'))}{"custom_id":\n`, 'package.json': {} });
    const { code, stderr } = await importIn(cwd, 'a.batch.jsonl', 'package.json');
    assert.match(stderr, /^llmreq: a\.batch\.jsonl:2: No request can be read.*\nllmreq: package\.json: It holds no /);
    assert.deepEqual([code, savedIn(cwd)], [1, [chat('a')]]);
    assert.equal((await importIn(cwd, 'package.json')).code, 2);
  });

  it('prints routes that send the saved files where their sources went, and no others', async () => {
    const routes = ['groq', 'mistral', 'ollama'].map((endpoint) => ({ files: `${endpoint}.jsonl`, endpoint }));
    const cwd = scratch({
      'llmreq.json': { routes },
      'groq.jsonl': batch(chat('a')),
      'mistral.jsonl': batch(chat('b', 'One')),
      'ollama.jsonl': batch(chat('b', 'Two')),
      'plain.jsonl': batch(chat('gpt-6-luna')),
    });
    const printed = (await importIn(cwd, '.')).stdout.match(/\{.*\}/g).map((route) => JSON.parse(route));
    assert.deepEqual(printed[0], { files: 'out', models: ['a'], endpoint: 'groq' });
    assert.deepEqual(
      printed.slice(1).map(({ files }) => files.length),
      [1, 1],
    );
    writeFileSync(join(cwd, 'llmreq.json'), JSON.stringify({ routes: [...printed, ...routes] }));
    assert.equal((await importIn(cwd, '.')).stdout, '4 requests: 0 new files in out, 4 already there.\n');
  });

  it("saves a curl command's request, without a key that is in its body", async () => {
    const cwd = scratch();
    const input = `curl $BASE/chat/completions -d '${JSON.stringify(chat('a', `sk-proj-${'a1B2c3D4e5'.repeat(4)}`))}'`;
    const { stdout, stderr } = await llmreq(['import', '--out', 'out'], { cwd, input });
    assert.match(stdout, /^out\/a-\w+\.chat\.json\n$/);
    assert.equal(stderr, 'The file has REDACTED in place of what looked like a secret.\n');
    assert.deepEqual(savedIn(cwd), [chat('a', 'REDACTED')]);
  });

  it('asks for the folder when it is given files', async () => {
    const { code, stderr } = await llmreq(['import', 'a.jsonl']);
    assert.equal(code, 2);
    assert.match(stderr, /Give --out DIR/);
  });
});
