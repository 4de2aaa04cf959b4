import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { BODIES, execute, rulesAt } from './requests';
import { eventually, freshWorkspace, write } from './support';
import { explore, row } from './testing-support';

/** A folder of requests to time, in place of most of the generated ones. */
const TIMED_FOLDER = process.env.LLMREQ_TIMED_FOLDER;
const COUNT = TIMED_FOLDER ? 10 : 1000;

/** Logs how long a command takes, and the longest that it keeps the other extensions waiting. */
async function logTime(name, command) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  await execute(command);
  const [ms, { user, system }] = [performance.now() - started, process.cpuUsage(cpu)];
  // The editor sends diagnostics to the window 50 ms after the last change.
  await sleep(200);
  delays.disable();
  const [total, busy, blocked] = [ms, (user + system) / 1e3, delays.max / 1e6].map(Math.round);
  console.log(`${name}: ${total} ms, ${busy} ms of CPU, blocked for at most ${blocked} ms`);
}

describe('a large workspace', () => {
  const isFlawed = (at) => at % 10 === 0;
  let folder, uris;
  before(async () => {
    folder = await freshWorkspace();
    uris = Array.from({ length: COUNT }, (_, at) =>
      write(`group-${at % 7}/${at}.chat.json`, { ...BODIES.chat, ...(isFlawed(at) && { temprature: 1 }) }),
    );
    if (!TIMED_FOLDER) return;
    cpSync(TIMED_FOLDER, join(folder, 'timed'), { recursive: true });
    // The editor reports each new file, and that is not to be timed.
    await sleep(15_000);
  });
  after(async () => {
    await freshWorkspace();
    await execute('workbench.view.explorer');
  });

  it('is linted whole', async () => {
    await logTime('Lint Workspace', 'llmreq.lintWorkspace');
    assert.deepEqual(
      uris.map(rulesAt),
      uris.map((_, at) => (isFlawed(at) ? ['unknown-field'] : [])),
    );
  });

  it('is listed in the Test Explorer', async () => {
    write('a.chat.json', BODIES.chat);
    await explore(folder, 'a.chat.json');
    await logTime('Refresh Tests', 'testing.refreshTests');
    await eventually(async () => assert.equal(await row(/^group-/).count(), 7));
  });
});
