import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import { projectRoot } from '../../scripts/tools/paths';

const NEEDED = [
  /^(package\.json|README\.md|CHANGELOG\.md|LICENSE)$/,
  /^dist\/([\w.-]+\.(js|css)|THIRD-PARTY-NOTICES\.txt)$/,
  /^schemas\/.+\.json$/,
  /^media\/.+\.(png|svg|css|md|json)$/,
  /^docs\/rules\/[\w-]+\.md$/,
];

const read = (name) => readFileSync(join(projectRoot, name), 'utf8');

describe('the .vsix', function () {
  this.timeout(120_000);
  let files;
  before(async () => (files = await listFiles({ cwd: projectRoot, packageManager: PackageManager.None })));
  const missing = (names) => names.filter((name) => !files.includes(posix.normalize(name)));

  it('holds no sources, tests, caches or keys', () => {
    assert.deepEqual(
      files.filter((file) => !NEEDED.some((pattern) => pattern.test(file))),
      [],
    );
  });

  it('keeps the extension and the commands in ASCII, which Node reads faster', () => {
    // The bundler escapes other characters in strings, but not in patterns.
    const programs = readdirSync(join(projectRoot, 'dist')).filter((name) => /^(cli|api|extension).*\.js$/.test(name));
    assert.ok(programs.length > 2);
    for (const name of programs) assert.equal(/[\x80-\uFFFF].{0,30}/.exec(read(`dist/${name}`))?.[0], undefined, name);
  });

  it('holds every file that the manifest names', () => {
    const { main, icon, contributes } = JSON.parse(read('package.json'));
    const schemas = contributes.jsonValidation.map(({ url }) => url);
    const steps = contributes.walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.markdown));
    const grammars = contributes.grammars.map(({ path }) => path);
    assert.deepEqual(missing([main, icon, ...schemas, ...grammars, ...steps]), []);
  });

  it('holds the parts that load on first use, and the page of every rule', () => {
    const parts = [...read('dist/extension.js').matchAll(/require\("\.\/([\w.-]+\.js)"\)/g)].map(
      ([, name]) => `dist/${name}`,
    );
    const pages = readdirSync(join(projectRoot, 'docs/rules')).map((name) => `docs/rules/${name}`);
    assert.ok(parts.includes('dist/tokenizer.js'));
    assert.deepEqual(
      missing([
        ...parts,
        ...pages,
        ...readdirSync(join(projectRoot, 'dist'))
          .filter((name) => name.startsWith('webview'))
          .map((name) => `dist/${name}`),
        'dist/webview.js',
      ]),
      [],
    );
  });

  it('holds the licences of what it bundles', () => {
    assert.deepEqual(missing(['LICENSE', 'dist/THIRD-PARTY-NOTICES.txt']), []);
    assert.match(read('dist/THIRD-PARTY-NOTICES.txt'), /^jsonc-parser \S+ \(MIT\)\n\n.*MIT License/m);
    assert.match(read('dist/THIRD-PARTY-NOTICES.txt'), /^Model data from LiteLLM /m);
  });
});
