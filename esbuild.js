const { rmSync } = require('node:fs');
const { basename } = require('node:path');
const esbuild = require('esbuild');
require('tsx/cjs');
const { compileSchemas } = require('./scripts/compile-schemas.ts');
const { writeNotices } = require('./scripts/notices.ts');

// Each of these becomes a file of its own in dist/, which Node reads only when the code first asks for it.
const LAZY_PACKAGES = {
  'gpt-tokenizer/encoding/o200k_base': 'tokenizer',
  'ajv/dist/2020.js': 'ajv',
  'ajv-formats': 'ajv-formats',
  'http-proxy-agent': 'http-proxy-agent',
  'https-proxy-agent': 'https-proxy-agent',
};

const debug = process.argv.includes('--debug');
const common = {
  bundle: true,
  minify: !debug,
  sourcemap: debug,
  outdir: 'dist',
  metafile: true,
  logLevel: 'warning',
  legalComments: 'none',
};
const node = {
  ...common,
  platform: 'node',
  target: 'node20.18',
  // jsonc-parser's UMD build hides its imports from bundlers.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  // import() becomes require(), which spares starting Node's ES module loader.
  supported: { 'dynamic-import': false },
};

async function main() {
  compileSchemas();
  rmSync('dist', { recursive: true, force: true });

  const lazyEntries = {};
  const splitOffLazyParts = {
    name: 'lazy-parts',
    setup(build) {
      build.onResolve({ filter: /^[^.]|\/generated\// }, ({ path, importer }) => {
        if (!importer || importer.includes('node_modules')) return undefined;
        const generated = path.includes('/generated/') && basename(path, '.js');
        const name = generated || LAZY_PACKAGES[path];
        if (!name) return undefined;
        lazyEntries[name] = generated ? `./generated/${name}.js` : path;
        return { path: `./${name}.js`, external: true };
      });
    },
  };

  const programs = await Promise.all([
    esbuild.build({
      ...node,
      entryPoints: { cli: 'src/cli/main.ts', extension: 'src/extension/main.ts' },
      external: ['vscode'],
      plugins: [splitOffLazyParts],
    }),
    esbuild.build({ ...common, entryPoints: { webview: 'src/webview/main.ts' }, target: 'chrome128' }),
  ]);
  const lazyParts = await esbuild.build({ ...node, entryPoints: lazyEntries });
  writeNotices([...programs, lazyParts].map(({ metafile }) => metafile));
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
