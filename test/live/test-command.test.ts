import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { llmreq, scratch } from '../support/cli';
import { MODEL, SERVERS } from './support/servers';

function examples() {
  const cwd = scratch();
  cpSync('examples/tests', cwd, { recursive: true });
  return cwd;
}

for (const [provider, baseUrl] of Object.entries(SERVERS)) {
  describe(`llmreq test and ${provider}`, function () {
    this.timeout(300_000);
    async function verdicts(cwd) {
      const flags = ['--base-url', baseUrl, '--provider', provider, '--model', MODEL, '--format', 'json'];
      const { code, stdout } = await llmreq(['test', ...flags], { cwd });
      const rows = JSON.parse(stdout).map(({ file, status, problems }) => [file, problems[0]?.kind ?? status]);
      return { code, rows: Object.fromEntries(rows), stdout };
    }

    it('passes the examples', async () => {
      const { code, rows, stdout } = await verdicts(examples());
      const expected = {
        'capital.chat.json': 'passed',
        'person.chat.json': 'passed',
        'planet.responses.json': 'passed',
      };
      assert.deepEqual([code, rows], [0, expected], stdout);
    });

    it('fails a wrong answer after a migration, and one that is cut off', async () => {
      const cwd = examples();
      assert.equal((await llmreq(['migrate', 'capital.chat.json', '--to', 'responses', '--write'], { cwd })).code, 0);
      const write = (name, value) => writeFileSync(join(cwd, name), JSON.stringify(value));
      write('capital.expect.json', { properties: { text: { pattern: 'Oslo' } } });
      write('planet.responses.json', { model: MODEL, input: 'Tell a long story.', max_output_tokens: 16 });
      const { code, rows, stdout } = await verdicts(cwd);
      const expected = {
        'capital.responses.json': 'expectation',
        'person.chat.json': 'passed',
        'planet.responses.json': 'cut-off',
      };
      assert.deepEqual([code, rows], [1, expected], stdout);
    });
  });
}
