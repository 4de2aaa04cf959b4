import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { llmreq, scratch } from '../support/cli';

const chat = { model: 'gpt-6-luna', messages: [{ role: 'user', content: 'Hi' }] };
const responses = { model: 'gpt-6-luna', input: 'Hi' };
const TO_RESPONSES = ['migrate', '.', '--to', 'responses'];

const contents = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

describe('llmreq migrate', () => {
  it('prints a diff that does what --write does, and changes nothing itself', async () => {
    const long = Array(1100).fill({ role: 'user', content: [{ type: 'text', text: 'Hi' }] });
    const files = {
      'long.chat.json': JSON.stringify({ ...chat, messages: long }, null, 2),
      'a b.chat.json': chat,
      'é.chat.jsonc': `\uFEFF${JSON.stringify(chat, null, '\t').replaceAll('\n', '\r\n')}`,
    };
    const [cwd, written] = [scratch(files), scratch(files)];
    const { code, stdout, stderr } = await llmreq(TO_RESPONSES, { cwd });
    assert.equal(code, 0);
    assert.match(
      stderr,
      /^All 3 changed files\n {2}Set store.*\na b\.chat\.json -> a b\.responses\.json\n[^]*Would migrate 3 of 3 files\. Add --write/,
    );
    assert.deepEqual(contents(cwd), contents(written));

    execFileSync('git', ['-c', 'core.autocrlf=false', 'apply', '--whitespace=nowarn'], { cwd, input: stdout });
    assert.equal((await llmreq([...TO_RESPONSES, '--write'], { cwd: written })).stdout, '');
    assert.deepEqual(contents(cwd), contents(written));
    assert.deepEqual(Object.keys(contents(cwd)), ['a b.responses.json', 'long.responses.json', 'é.responses.jsonc']);
  });

  it('prints a diff that applies in a subfolder of a repository', async () => {
    const root = scratch({ 'fixtures/a.chat.json': chat });
    const cwd = join(root, 'fixtures');
    execFileSync('git', ['init', '--quiet'], { cwd: root });
    execFileSync('git', ['apply'], { cwd, input: (await llmreq(TO_RESPONSES, { cwd })).stdout });
    assert.deepEqual(readdirSync(cwd), ['a.responses.json']);
  });

  it('migrates what it can of a mixed folder, and the same command again changes nothing', async () => {
    const left = {
      'broken.chat.json': '{',
      'claude.chat.json': { ...chat, model: 'claude-opus-5' },
      'done.responses.json': responses,
      'llmreq.json': { routes: [{ files: '*.request.json', kind: 'chat' }] },
      'taken.chat.json': chat,
      'taken.responses.json': responses,
    };
    const cwd = scratch({ ...left, 'a.chat.json': chat, 'b.request.json': chat });
    const first = await llmreq([...TO_RESPONSES, '--write'], { cwd });
    assert.equal(first.code, 1);
    assert.match(first.stderr, /taken\.chat\.json\n {2}Not migrated: taken\.responses\.json exists already/);
    assert.match(first.stderr, /Migrated 2 of 7 files; 2 needed no change; 3 cannot be migrated\.\n$/);
    const after = contents(cwd);
    const { 'a.responses.json': a, 'b.request.responses.json': b, ...rest } = after;
    assert.deepEqual([JSON.parse(a).input, b, rest], [chat.messages, a, contents(scratch(left))]);

    assert.match((await llmreq([...TO_RESPONSES, '--write'], { cwd })).stderr, /Migrated 0 of 7 files; 4 needed no/);
    assert.deepEqual(contents(cwd), after);
  });

  it('gives a name to only one of two files that want it', async () => {
    const cwd = scratch({ 'a.chat.json': { ...chat, model: 'm' }, 'a.completion.json': { model: 'm', prompt: 'Hi' } });
    const { code, stderr } = await llmreq(TO_RESPONSES, { cwd });
    assert.equal(code, 1);
    assert.match(stderr, /a\.completion\.json\n {2}Not migrated: Another file is to become a\.responses\.json/);
  });

  it('switches the model in place', async () => {
    const cwd = scratch({ 'a.chat.json': { ...chat, model: 'gpt-4o', max_tokens: 50 } });
    assert.equal((await llmreq(['migrate', 'a.chat.json', '--model', 'gpt-6-luna', '--write'], { cwd })).code, 0);
    assert.deepEqual(JSON.parse(contents(cwd)['a.chat.json']), {
      ...chat,
      max_completion_tokens: 50,
      reasoning_effort: 'none',
    });
  });

  it('exits with 1 when a migrated file still has an error', async () => {
    const { code, stderr } = await llmreq(TO_RESPONSES, {
      cwd: scratch({ 'a.chat.json': { ...chat, model: 'gpt-4' } }),
    });
    assert.equal(code, 1);
    assert.match(stderr, /Still an error: .*retired-model/);
  });

  it('needs a goal', async () => {
    const { code, stderr } = await llmreq(['migrate', '.'], { cwd: scratch({ 'a.chat.json': chat }) });
    assert.deepEqual([code, /--model, --to or both/.test(stderr)], [2, true]);
  });

  if (process.platform !== 'win32') {
    it("keeps a file's mode, and leaves a link as it is", async () => {
      const cwd = scratch({ 'a.chat.json': chat, 'shared.json': chat });
      chmodSync(join(cwd, 'a.chat.json'), 0o660);
      symlinkSync('shared.json', join(cwd, 'link.chat.json'));
      assert.doesNotMatch((await llmreq(TO_RESPONSES, { cwd })).stdout, /link/);
      const { stderr } = await llmreq([...TO_RESPONSES, '--write'], { cwd });
      assert.equal(statSync(join(cwd, 'a.responses.json')).mode & 0o777, 0o660);
      assert.match(stderr, /link\.chat\.json\n {2}Not migrated: It is a link/);
      assert.deepEqual(readdirSync(cwd), ['a.responses.json', 'link.chat.json', 'shared.json']);
    });
  }
});
