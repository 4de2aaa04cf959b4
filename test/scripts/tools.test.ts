import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { planLaunches, selectTests } from '../../scripts/editor/launches';
import { download } from '../../scripts/tools/model';
import { projectRoot } from '../../scripts/tools/paths';
import { freePort } from '../../scripts/tools/ports';
import { run } from '../../scripts/tools/processes';
import { scratch } from '../support/cli';

describe('set-up scripts', () => {
  let server, port, respond, connections;
  beforeEach(async () => {
    connections = 0;
    server = createServer((_, response) => respond(response)).on('connection', () => connections++);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    port = server.address().port;
  });
  afterEach(() => server.close().closeAllConnections());

  it('never take an interrupted download for a whole one', async () => {
    const file = join(scratch(), 'weights');
    respond = (response) => response.writeHead(200, { 'content-length': 5 }).write('wh', () => response.destroy());
    await assert.rejects(download(`http://127.0.0.1:${port}/`, file), /Could not download/);
    respond = (response) => response.writeHead(403).end('no');
    await assert.rejects(download(`http://127.0.0.1:${port}/`, file), /HTTP 403/);
    assert.equal(existsSync(file), false);

    respond = (response) => response.end('whole');
    await download(`http://127.0.0.1:${port}/`, file);
    assert.equal(readFileSync(file, 'utf8'), 'whole');
  });

  it('step aside from a taken port without contacting its owner', async () => {
    const other = await freePort(port);
    assert.notEqual(other, port);
    assert.equal(await freePort(other), other);
    assert.equal(connections, 0);
  });

  it("report a program's failure with its output", async () => {
    await assert.rejects(run([process.execPath, '-e', 'console.error("why"); process.exit(3)']), /failed\.\nwhy/);
    await assert.rejects(run([join(scratch(), 'absent')]), /ENOENT/);
  });

  it('stop what they started on Ctrl-C', async () => {
    const own = await freePort();
    const listener = `require('net').createServer().listen(${own}, '127.0.0.1', () => console.log('up'))`;
    const script = `
      const { runScript, start } = require('./scripts/tools/processes.ts');
      runScript(async () => {
        const child = start([process.execPath, '-e', ${JSON.stringify(listener)}]);
        await child.printed(/up/);
        process.emit('SIGINT');
        return child.ended;
      });`;
    const child = spawn(process.execPath, ['--require', 'tsx/cjs', '-e', script], { cwd: projectRoot });
    assert.deepEqual(await once(child, 'exit'), [130, null]);
    assert.equal(await freePort(own), own);
  });
});

describe('editor launches', () => {
  const inSuite = (name) => join(projectRoot, 'test/editor', name);

  it('follow from the names of the test files', () => {
    const [plain, core, restricted, live] = ['a', 'run', 'b.restricted', 'c.live'].map((name) =>
      inSuite(`${name}.test.ts`),
    );
    assert.deepEqual(
      planLaunches([plain, core, restricted, live]).map(({ name, files }) => [name, ...files]),
      [
        ['main', plain, core],
        ['restricted', restricted],
        ['vsix', core],
        ['live', live],
      ],
    );
  });

  it('can be narrowed by file and by title, but not to a file that is missing', () => {
    const file = inSuite('support/support.test.ts');
    assert.deepEqual(selectTests([file, 'clipboard']), { files: [file], grep: 'clipboard' });
    assert.throws(() => selectTests([inSuite('absent.test.ts')]), /names no test file/);
  });
});
