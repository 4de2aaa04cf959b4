import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { PROVIDER_IDS } from '../../src/providers/directory';
import { modelsOf } from '../../src/providers/models/lookup';
import { CLI } from '../support/cli';
import { interleaved, report } from './measure';

/** The shell times both sides alike, and gives a child's CPU time, which Node does not. */
const timed =
  (cwd, expected, ...command) =>
  () => {
    const script = 'TIMEFORMAT="%R %U %S"; time "$@" 2>&1';
    const options = { cwd, env: { PATH: process.env.PATH, LANG: 'C.UTF-8' }, maxBuffer: Infinity };
    const { stdout, stderr } = spawnSync('bash', ['--norc', '-c', script, 'bash', ...command], options);
    assert.match(String(stdout), expected);
    const [ms, user, system] = String(stderr)
      .split(' ')
      .map((seconds) => Number(seconds) * 1000);
    assert.ok(ms > 0, String(stderr));
    return { ms, cpuMs: user + system };
  };

export async function ids() {
  const folder = process.env.APPLICATION;
  if (!folder) return console.log('| Model ids are measured only with APPLICATION set to a repository | | | | |');
  const ending = PROVIDER_IDS.flatMap((provider) => modelsOf(provider)).filter(({ shutdown }) => shutdown);
  const pattern = [...new Set(ending.map(({ id }) => id.replaceAll('.', '\\.')))].join('|');
  const [ours, theirs] = await interleaved(
    timed(folder, /^Searched .* for retired models/m, process.execPath, CLI, 'lint', '--discover'),
    timed(folder, new RegExp(pattern), 'grep', '-rE', '--exclude-dir=.git', pattern, '.'),
  );
  report('Discover retired models in an application, against `grep -rE`', ours.ms, theirs.ms, 3);
  report('The same, in CPU time', ours.cpuMs, theirs.cpuMs);
}
