import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { projectRoot } from '../tools/paths';

/**
 * Writes an extension that runs these test files when it starts. The editor's --extensionTestsPath would do that too,
 * but under it dialogs are refused and nothing is stored, and the tests need both.
 */
export async function bundleTests(files: string[], folder: string): Promise<void> {
  const loaders = files.map((file) => `() => require(${JSON.stringify(file)})`);
  await build({
    stdin: {
      contents: `exports.activate = () => void require('./test/editor/support/runner').runSuite([${loaders.join()}]);`,
      resolveDir: projectRoot,
    },
    outfile: join(folder, 'tests.js'),
    bundle: true,
    platform: 'node',
    target: 'node20.18',
    external: ['vscode'],
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    // The editor keeps an extension's console to itself.
    define: { console: 'globalThis.testConsole' },
    plugins: [keepLocations],
    logLevel: 'warning',
  });
  const manifest = {
    name: 'tests',
    publisher: 'llmreq',
    version: '0.0.0',
    engines: { vscode: '^1.96.0' },
    main: './tests.js',
    extensionKind: ['workspace'],
    activationEvents: ['onStartupFinished'],
    capabilities: { untrustedWorkspaces: { supported: true } },
  };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
}

/** For code that reads files beside itself: two packages stay where they are, and our own files keep __dirname. */
const keepLocations: Plugin = {
  name: 'keep-locations',
  setup(bundler) {
    bundler.onResolve({ filter: /^(mocha|playwright-core)$/ }, ({ path }) => ({
      path: require.resolve(path),
      external: true,
    }));
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: `const __dirname = ${JSON.stringify(dirname(path))};${readFileSync(path, 'utf8')}`,
      loader: 'ts',
    }));
  },
};
