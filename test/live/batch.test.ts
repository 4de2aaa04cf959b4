import assert from 'node:assert/strict';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { llmreq, scratch } from '../support/cli';
import { BATCH_URL, MODEL } from './support/servers';

describe('llmreq batch and OGX', function () {
  this.timeout(300_000);

  function examples() {
    const cwd = scratch();
    cpSync('examples/tests', cwd, { recursive: true });
    return cwd;
  }
  async function batch(cwd, ...args) {
    const flags = ['--out', 'out', '--base-url', BATCH_URL, '--model', `ollama/${MODEL}:latest`, '--format', 'json'];
    const { code, stdout, stderr } = await llmreq(['batch', '.', ...flags, ...args], { cwd });
    const rows = JSON.parse(stdout || '[]').map(({ file, status, problems }) => [file, problems[0]?.kind ?? status]);
    return { code, rows: Object.fromEntries(rows), output: stdout + stderr };
  }
  const listed = async (path) => (await (await fetch(`${BATCH_URL}${path}?limit=100`)).json()).data.length;

  it('passes the examples, and finds its batch again after a lost reply', async () => {
    const cwd = examples();
    // OGX has no batches of Responses requests.
    assert.equal((await llmreq(['migrate', 'planet.responses.json', '--to', 'chat', '--write'], { cwd })).code, 0);
    const before = await listed('/batches');
    const submitted = await batch(cwd, '--no-wait');
    assert.equal(submitted.code, 0, submitted.output);

    const path = join(cwd, 'out/batch.json');
    const state = JSON.parse(readFileSync(path, 'utf8'));
    Object.assign(state.parts[0], { batch: undefined, unconfirmed: 'create' });
    writeFileSync(path, JSON.stringify(state));
    const { code, rows, output } = await batch(cwd);
    const expected = { 'capital.chat.json': 'passed', 'person.chat.json': 'passed', 'planet.chat.json': 'passed' };
    assert.deepEqual([code, rows, await listed('/batches')], [0, expected, before + 1], output);
  });

  it('fails a wrong answer, and one that is cut off', async () => {
    const cwd = examples();
    const write = (name, value) => writeFileSync(join(cwd, name), JSON.stringify(value));
    rmSync(join(cwd, 'planet.responses.json'));
    write('planet.chat.json', {
      model: MODEL,
      messages: [{ role: 'user', content: 'Tell a long story.' }],
      max_tokens: 8,
    });
    write('capital.expect.json', { properties: { text: { pattern: 'Oslo' } } });
    const { code, rows, output } = await batch(cwd);
    const expected = {
      'capital.chat.json': 'expectation',
      'person.chat.json': 'passed',
      'planet.chat.json': 'cut-off',
    };
    assert.deepEqual([code, rows], [1, expected], output);
  });

  it('cancels a batch', async () => {
    const story = { model: MODEL, messages: [{ role: 'user', content: 'Tell a long story.' }], max_tokens: 100 };
    const cwd = scratch(Object.fromEntries([1, 2, 3, 4].map((n) => [`${n}.chat.json`, story])));
    await batch(cwd, '--no-wait');
    const { code, rows, output } = await batch(cwd, '--cancel');
    assert.deepEqual([code, rows['4.chat.json']], [1, 'stopped'], output);
  });
});
