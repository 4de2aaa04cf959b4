import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

import { llmreq, scratch } from '../support/cli';

const USE = 'model = "gpt-4"\n';
const discover = (cwd, ...args) => llmreq(['lint', '--discover', '--date', '2027-01-02', ...args], { cwd });
const placesIn = ({ stdout }) => JSON.parse(stdout).map(({ file, line, rule }) => `${file}:${line} ${rule}`);

describe('llmreq lint, on source code', () => {
  it('searches what a program is made of, and nothing else', async () => {
    const passedOver = `tests/a.py src/__tests__/a.ts a_test.go test_a.py a.spec.ts ChatTest.java docs/a.py README.md
      dist/a.js a.min.js uv.lock db/migrations/1.py ignored.py node_modules/a.js left/a.py`.split(/\s+/);
    const cwd = scratch({
      ...Object.fromEntries(passedOver.map((name) => [name, USE])),
      '.gitignore': 'ignored.py',
      'llmreq.json': { ignore: ['left'] },
      binary: Buffer.from(`\0\n${USE}`),
      'huge.py': USE + '\n'.repeat(2 ** 20),
      'latest.py': USE,
      'latin.py': Buffer.from(`# é\n${USE}`, 'latin1'),
      'wide.ps1': Buffer.from(`\uFEFF$${USE}`, 'utf16le'),
      'settings.json': { model: 'gpt-4' },
      'body.json': { model: 'gpt-4', messages: [{ role: 'user', content: 'Hi' }] },
    });
    assert.deepEqual(placesIn(await discover(cwd, '--format', 'json')), [
      'body.json:2 retired-model',
      'latest.py:1 retired-model-id',
      'latin.py:2 retired-model-id',
      'settings.json:2 retired-model-id',
      'wide.ps1:1 retired-model-id',
    ]);
  });

  it('reads no lock file, even for requests', async () => {
    const body = { model: 'gpt-4', messages: [{ role: 'user', content: 'Hi' }] };
    const cwd = scratch({ 'package-lock.json': body, 'pnpm-lock.yaml': body, 'test_lock.json': body });
    assert.deepEqual(placesIn(await discover(cwd, '--format', 'json')), ['test_lock.json:2 retired-model']);
  });

  it('reads a named pipe once, and does not wait for it again', async function () {
    if (process.platform === 'win32') this.skip();
    const cwd = scratch({ 'a.py': USE });
    execFileSync('mkfifo', [join(cwd, 'pipe')]);
    const body = JSON.stringify({ model: 'gpt-4', messages: [{ role: 'user', content: 'Hi' }] });
    for (const [text, found] of [
      [body, ['pipe:1 retired-model']],
      ['{}', []],
    ]) {
      const [result] = await Promise.all([
        discover(cwd, '--format', 'json', 'pipe', 'a.py'),
        writeFile(join(cwd, 'pipe'), text),
      ]);
      assert.deepEqual(placesIn(result), [...found, 'a.py:1 retired-model-id']);
    }
  });

  it('judges folders from the root of the project', async () => {
    const cwd = scratch({ 'build/app/.git/HEAD': '', 'build/app/a.py': USE });
    assert.deepEqual(placesIn(await discover(join(cwd, 'build/app'), '--format', 'json')), ['a.py:1 retired-model-id']);
  });

  it('takes a named file, a glob, standard input and "discover" in llmreq.json', async () => {
    const cwd = scratch({ 'a.py': USE, 'llmreq.json': { discover: true } });
    for (const args of [[], ['a.py'], ['*.py'], ['-', '--stdin-filename', 'a.py']]) {
      const result = await llmreq(['lint', '--format', 'json', ...args], { cwd, input: USE });
      assert.deepEqual(placesIn(result), ['a.py:1 retired-model-id']);
    }
  });

  it('passes an application with no request and no dead model, but only with discovery', async () => {
    const cwd = scratch({ 'a.py': 'model = "gpt-6-luna"', 'b.py': '' });
    const { code, stdout } = await discover(cwd);
    assert.equal(code, 0);
    assert.match(stdout, /^No problems in 2 files\./);
    assert.equal((await llmreq(['lint'], { cwd })).code, 2);
  });

  it('prints nothing of a .env file but the id', async () => {
    const line = 'PASSWORD=hunter2; MODEL=gpt-4 # hunter2\n';
    const cwd = scratch({
      '.env': line,
      'prod.env': line,
      '.flaskenv': line,
      '.env.yaml': '{ PASSWORD: hunter2, MODEL: gpt-4 }',
    });
    for (const format of ['text', 'json', 'sarif', 'github']) {
      const { stdout, stderr } = await discover(cwd, '--format', format);
      assert.equal(stdout.match(/gpt-4 shut down/g).length, format === 'text' ? 1 : 4);
      assert.doesNotMatch(stdout + stderr, /hunter2|PASSWORD|MODEL=/);
    }
    await discover(cwd, '--cache', '--cache-location', 'cache');
    await discover(cwd, '--update-baseline');
    const other = scratch({ '.env': line.replaceAll('hunter2', 'letmein') });
    await discover(other, '--update-baseline');
    const stored = (folder, name) => readFileSync(join(folder, name), 'utf8');
    assert.doesNotMatch(stored(cwd, 'cache') + stored(cwd, 'llmreq.baseline.json'), /hunter2|PASSWORD/);
    // Not even a digest depends on the secret.
    const [mine, theirs] = [cwd, other].map(
      (folder) => JSON.parse(stored(folder, 'llmreq.baseline.json')).files['.env'],
    );
    assert.deepEqual([Object.keys(mine).length, mine], [1, theirs]);
  });

  it('fails on a shutdown only within shutdownWarningDays, in requests too', async () => {
    const files = {
      'a.py': 'model = "gpt-4o"',
      'a.chat.json': { model: 'gpt-4o', messages: [{ role: 'user', content: 'Hi' }] },
    };
    const onDay = async (date, config = {}) => {
      const args = ['lint', '--discover', '--date', date, '--max-warnings', '0', '--format', 'json'];
      const { code, stdout } = await llmreq(args, { cwd: scratch({ ...files, 'llmreq.json': config }) });
      return [code, ...JSON.parse(stdout).map(({ severity }) => severity)];
    };
    assert.deepEqual(await onDay('2026-10-15'), [0, 'hint', 'hint']);
    assert.deepEqual(await onDay('2026-10-16'), [1, 'warning', 'warning']);
    assert.deepEqual(await onDay('2026-10-15', { shutdownWarningDays: 91 }), [1, 'warning', 'warning']);
  });

  it('accepts each model of a list by itself, so that one added later is new', async () => {
    const listOf = (...ids) => `MODELS = [\n${ids.map((id) => `  "${id}",\n`).join('')}]`;
    const cwd = scratch({ 'a.py': listOf('gpt-4', 'gpt-4o', 'gpt-4-turbo') });
    await discover(cwd, '--update-baseline');
    const after = async (...ids) => {
      writeFileSync(join(cwd, 'a.py'), listOf(...ids));
      const { stdout } = await discover(cwd, '--format', 'json');
      return JSON.parse(stdout).map(({ line, message }) => `${line} ${message}`);
    };
    assert.deepEqual(await after('gpt-4-turbo', 'gpt-6-luna', 'gpt-4o'), []);
    assert.match(String(await after('gpt-4', 'gpt-4o', 'o3-mini')), /^4 In a list of models: o3-mini shut/);
    assert.match(
      String(await after('gpt-4', 'o1', 'o3-mini')),
      /^3 This file lists 2 models [^:]*: o1 .* o3-mini [^,]*$/,
    );
  });

  it('gives the date of the host that a route or --provider names', async () => {
    const files = { 'a.py': 'model = "gpt-4o"', 'b.py': 'model = "llama3-70b-8192"' };
    const hostsIn = async (more, ...args) => {
      const { stdout } = await discover(scratch({ ...files, ...more }), '--format', 'json', ...args);
      return JSON.parse(stdout).map(({ message }) => / at (.*?) on /.exec(message)[1]);
    };
    assert.deepEqual(await hostsIn({}), ['OpenAI']);
    assert.deepEqual(await hostsIn({}, '--provider', 'azure'), ['Azure OpenAI']);
    assert.deepEqual(await hostsIn({ 'llmreq.json': { routes: [{ endpoint: 'groq' }] } }), ['OpenAI', 'Groq']);
  });

  it('does not pass --model where only code was found', async () => {
    const { code, stderr } = await discover(
      scratch({ 'a.py': USE, 'a.yaml': 'model: gpt-4' }),
      '--model',
      'gpt-6-luna',
    );
    assert.equal(code, 2);
    assert.match(stderr, /No request was found/);
  });

  it('tells a program that writes things from what was written', async () => {
    const programs = ['changelog.py', 'image_gen.py', 'keywords.py', 'readme_writer.py', 'text-gen.ts'];
    const written = ['CHANGELOG', 'api.gen.ts', 'api_gen.go', 'api_pb2.py'];
    const cwd = scratch(Object.fromEntries([...programs, ...written].map((name) => [name, USE])));
    assert.deepEqual(
      placesIn(await discover(cwd, '--format', 'json')),
      programs.map((name) => `${name}:1 retired-model-id`),
    );
  });
});
