import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { writeNotices } from '../../scripts/notices';
import { scratch } from '../support/cli';

const library = (folder, name, code = 'exports.value = 1;') => ({
  [`${folder}/package.json`]: { name, version: '1.0.0', license: 'MIT' },
  [`${folder}/index.js`]: code,
});

function noticesOf(files) {
  const folder = scratch(files);
  const { metafile } = buildSync({
    entryPoints: [join(folder, 'main.js')],
    bundle: true,
    write: false,
    metafile: true,
  });
  writeNotices([metafile, metafile], join(folder, 'notices.txt'));
  return readFileSync(join(folder, 'notices.txt'), 'utf8');
}

describe('third-party notices', () => {
  it('give the licence of each bundled package once, scoped or nested', () => {
    const notices = noticesOf({
      'main.js': 'require("@scope/outer");',
      ...library('node_modules/@scope/outer', '@scope/outer', 'require("inner");'),
      'node_modules/@scope/outer/LICENSE.md': 'Outer terms',
      ...library('node_modules/@scope/outer/node_modules/inner', 'inner'),
      'node_modules/@scope/outer/node_modules/inner/licence': 'Inner terms',
      ...library('node_modules/unused', 'unused'),
    });
    assert.deepEqual(notices.split(/\n+=+\n/).slice(1), [
      '@scope/outer 1.0.0 (MIT)\n\nOuter terms',
      'inner 1.0.0 (MIT)\n\nInner terms\n',
    ]);
  });

  it('stop the build when a licence is missing', () => {
    const files = { 'main.js': 'require("bare");', ...library('node_modules/bare', 'bare') };
    assert.throws(() => noticesOf(files), /bare is bundled, but has no licence file/);
  });
});
