import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { walkInSteps } from '../../src/workspace/walk';

describe('walkInSteps', () => {
  let root;
  before(() => (root = mkdtempSync(join(tmpdir(), 'llmreq-'))));
  after(() => rmSync(root, { recursive: true }));

  it('can be paused at each folder, even one with no wanted file', () => {
    for (const name of ['a', 'b', 'c']) mkdirSync(join(root, name));
    writeFileSync(join(root, 'a', 'code.ts'), '');
    writeFileSync(join(root, 'c', 'x.json'), '');
    const steps = [...walkInSteps(root, root, /\.json$/)];
    assert.deepEqual(steps, [undefined, undefined, undefined, undefined, { path: join(root, 'c', 'x.json') }]);
  });
});
