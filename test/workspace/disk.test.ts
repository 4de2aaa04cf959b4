import assert from 'node:assert/strict';
import { realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Disk } from '../../src/workspace/disk';
import { scratch } from '../support/cli';

describe('a folder on disk', () => {
  it('gives the same answers whether or not it and its parent have been listed', () => {
    const root = realpathSync(scratch({ 'plain/llmreq.json': '{}', 'plain/inner/a.json': '{}', 'links/b.json': '{}' }));
    symlinkSync(join(root, 'plain'), join(root, 'links/way'), 'junction');
    symlinkSync(join(root, 'gone'), join(root, 'links/llmreq.json'), 'junction');
    const ways = ['plain', 'links', 'links/way', 'links/way/inner'];

    for (const listed of [[], ['.', ...ways]]) {
      const disk = new Disk();
      const at = (way) => disk.folder(join(root, way));
      for (const way of listed) at(way).list();
      assert.deepEqual(
        ways.map((way) => at(way).has('llmreq.json')),
        [true, false, true, false],
      );
      assert.deepEqual(
        [...ways, 'links/way/unsaved'].map((way) => at(way).real.path),
        ['plain', 'links', 'plain', 'plain/inner', 'plain/unsaved'].map((way) => join(root, way)),
      );
    }
  });
});
