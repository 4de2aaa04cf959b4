const { createHash } = require('node:crypto');
const { readdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { basename, join } = require('node:path');
const esbuild = require('esbuild');
require('tsx/cjs');
const { generate } = require('./scripts/generate.ts');
const { writeNotices } = require('./scripts/notices.ts');
const { PROVIDER_IDS } = require('./src/providers/directory.ts');

// Each of these becomes a file of its own in dist/, which Node reads only when the code first asks for it.
const LAZY_PACKAGES = {
  'gpt-tokenizer/encoding/o200k_base': 'tokenizer',
  'ajv/dist/2020.js': 'ajv',
  'ajv-formats/dist/formats.js': 'ajv-formats',
  'http-proxy-agent': 'http-proxy-agent',
  'https-proxy-agent': 'https-proxy-agent',
  'string-width': 'string-width',
  picomatch: 'picomatch',
  './recordings/yaml': 'yaml',
  './json-service': 'json-service',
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
  external: ['vscode'],
  alias: {
    // The UMD builds of these two hide their imports from bundlers.
    'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
    'vscode-json-languageservice': 'vscode-json-languageservice/lib/esm/jsonLanguageService.js',
    '@vscode/l10n': './scripts/untranslated.js',
  },
  // import() becomes require(), which spares starting Node's ES module loader.
  supported: { 'dynamic-import': false },
};

/** Cuts the imports for which `nameOf` has a name out of a bundle, and adds what they point at to `entries`. */
function splitOff(entries, nameOf) {
  return {
    name: 'split-off',
    setup(build) {
      build.onResolve({ filter: /./ }, ({ path, importer, resolveDir, kind }) => {
        const name = importer && !importer.includes('node_modules') && nameOf(path, kind, importer);
        if (!name) return undefined;
        entries[name] = path.startsWith('.') ? join(resolveDir, path) : path;
        return { path: `./${name}.js`, external: true };
      });
    },
  };
}

function partName(path) {
  if (path.startsWith('./dialects/')) return `provider-${basename(path)}`;
  if (path.includes('/catalogs/')) return `models-${basename(path)}`;
  return /\/generated\/(?!fields)/.test(path) ? basename(path, '.js') : LAZY_PACKAGES[path];
}

function writeApiTypes() {
  const types = readFileSync('src/api/public.d.ts', 'utf8').replace(
    /^.*\r?\nimport .*/,
    '// The types of the Node API.',
  );
  writeFileSync('dist/api.d.ts', types.replace('ProviderId', PROVIDER_IDS.map((id) => `'${id}'`).join(' | ')));
}

/** `lint --cache` trusts only what the same build has stored. */
function writeBuildId() {
  const digest = createHash('sha256');
  for (const name of readdirSync('dist').sort()) digest.update(readFileSync(join('dist', name)));
  writeFileSync('dist/cli-build-id', digest.digest('hex'));
}

async function main() {
  generate();
  rmSync('dist', { recursive: true, force: true });

  // Node parses all of a file, used or not, so each command has its own.
  const [commands, parts] = [{}, {}];
  const cli = await esbuild.build({
    ...node,
    entryPoints: { cli: 'src/cli/main.ts' },
    plugins: [
      splitOff(
        commands,
        (path, kind, importer) =>
          kind === 'dynamic-import' && basename(importer) === 'main.ts' && `cli-${basename(path)}`,
      ),
      splitOff(parts, partName),
    ],
  });

  const programs = await esbuild.build({
    ...node,
    entryPoints: { ...commands, api: 'src/api/main.ts', extension: 'src/extension/main.ts' },
    plugins: [splitOff(parts, partName)],
  });
  const rest = await Promise.all([
    esbuild.build({ ...node, entryPoints: parts }),
    esbuild.build({
      ...common,
      // The page fetches the mathematics library and its styles when it first meets a formula.
      entryPoints: { webview: 'src/webview/main.ts', 'webview-math': 'temml/dist/Temml-Local.css' },
      target: 'chrome128',
      // The doors of the core lead to these, but nothing that the page uses does.
      external: ['node:*'],
      format: 'esm',
      splitting: true,
      chunkNames: 'webview-[name]',
      loader: { '.woff2': 'dataurl' },
    }),
  ]);
  writeBuildId();
  writeApiTypes();
  writeNotices([cli, programs, ...rest].map(({ metafile }) => metafile));
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
