import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { readBytes } from '../../src/workspace/read';
import { scratch } from '../support/cli';

const KB = 1024;
const MOST = 600 * KB;
const SIZES = [0, 1, 128 * KB - 1, 128 * KB, 128 * KB + 1, MOST, MOST + 1];
const bytesOf = (size) => Buffer.alloc(size, 'abcdefg');
const assertRead = (path, size) =>
  assert.equal(readBytes(path, MOST)?.equals(bytesOf(size)), size > MOST ? undefined : true, `${size} bytes`);

describe('readBytes', () => {
  let folder;
  before(() => (folder = scratch(Object.fromEntries(SIZES.map((size) => [size, bytesOf(size)])))));

  it('gives the whole of a file up to the limit, and nothing of a larger one', () => {
    for (const size of SIZES) assertRead(join(folder, `${size}`), size);
  });

  it('does the same for a pipe, which has no size', function () {
    if (process.platform === 'win32') this.skip();
    for (const size of SIZES) {
      execFileSync('mkfifo', [`pipe${size}`], { cwd: folder });
      spawn('sh', ['-c', `cat ${size} > pipe${size}`], { cwd: folder, stdio: 'ignore' });
      assertRead(join(folder, `pipe${size}`), size);
    }
  });
});
