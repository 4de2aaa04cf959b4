import { readFileSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

// Imports point one way. Each folder lists those that it may use.
const TOOLS = ['text', 'json', 'kinds'];
const PURE = [...TOOLS, 'providers', 'lint'];
const FILES = [...PURE, 'workspace'];
const CORE = [...FILES, 'language', 'run', 'history', 'suite', 'transform', 'capture'];
const MAY_IMPORT = {
  text: [],
  json: ['text'],
  kinds: TOOLS,
  providers: TOOLS,
  lint: PURE,
  workspace: PURE,
  language: FILES,
  run: FILES,
  history: [...FILES, 'run'],
  transform: [...FILES, 'run'],
  suite: [...FILES, 'run', 'transform'],
  capture: [...FILES, 'run'],
  api: CORE,
  lsp: CORE,
  cli: [...CORE, 'lsp'],
  extension: [...CORE, 'webview'],
  webview: [...TOOLS, 'run', 'history'],
};

// A subfolder may have the name of a folder of src/, so each depth has its own way up.
const layers = Object.entries(MAY_IMPORT).flatMap(([folder, allowed]) =>
  [1, 2, 3, 4].map((depth) => {
    const up = `^(\\.\\./){${depth}}`;
    const barred = Object.keys(MAY_IMPORT).filter((other) => other !== folder && !allowed.includes(other));
    const patterns = [
      { regex: `${up}(${barred.join('|')})(/|$)`, message: 'Imports point one way.' },
      { regex: `${up}(${CORE.join('|')})/`, message: "Import it from the folder's index.ts." },
      { regex: '^[./]+(index)?$', message: 'Within a folder, import the file itself.' },
    ];
    if (PURE.includes(folder)) patterns.push({ regex: '^node:fs', message: 'Files are read in src/workspace.' });
    const paths = folder === 'extension' ? [] : [{ name: 'vscode', message: 'Only src/extension knows the editor.' }];
    const files = [`src/${folder}/${'*/'.repeat(depth - 1)}*.ts`];
    return { files, rules: { 'no-restricted-imports': ['error', { patterns, paths }] } };
  }),
);

// Read from the source, so that a new provider is covered at once.
const directory = readFileSync(`${import.meta.dirname}/src/providers/directory.ts`, 'utf8');
const PROVIDER_ID = `/^(${directory.match(/(?<=^ {2}'?)[\w.-]+(?='?: \{)/gm).join('|')})$/`;
const message = 'Only src/providers names a provider. Ask the profile, or add a member to Provider.';
const providerIds = [
  `Literal[value=${PROVIDER_ID}]`,
  `TemplateLiteral[expressions.length=0] > TemplateElement[value.raw=${PROVIDER_ID}]`,
  // The generic provider is the default wherever none is known.
  `MemberExpression[object.name="PROVIDERS"][computed=false][property.name!="generic"]`,
].map((selector) => ({ selector, message }));

const namespaceCopy = {
  selector: 'ImportDeclaration[source.value="vscode"][importKind="value"] > ImportNamespaceSpecifier',
  message: "Write `import vscode = require('vscode')`. This form copies the whole API for each file, at activation.",
};

export default defineConfig(
  globalIgnores(['dist', 'generated', '.cache']),
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['src/**/*.ts', 'scripts/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/consistent-type-imports': 'error', eqeqeq: ['error', 'always', { null: 'ignore' }] },
  },
  { files: ['src/**'], rules: { 'no-console': 'error' } },
  {
    files: ['src/**'],
    ignores: ['src/providers/**'],
    rules: { 'no-restricted-syntax': ['error', namespaceCopy, ...providerIds] },
  },
  {
    // Heavy parts are required where they are first needed, so that start-up does not pay for them.
    rules: {
      '@typescript-eslint/no-require-imports': [
        'error',
        {
          allow: [
            '/generated/',
            '/catalogs/',
            '/dialects/',
            '^gpt-tokenizer/',
            '^string-width$',
            '^node:crypto$',
            '^picomatch$',
            '^vscode$',
            '/json-service$',
            '^./recordings/yaml$',
          ],
        },
      ],
    },
  },
  // What require() gives has no type. A test loads each provider.
  {
    files: ['src/providers/directory.ts'],
    rules: { '@typescript-eslint/no-unsafe-member-access': 'off', '@typescript-eslint/no-unsafe-return': 'off' },
  },
  {
    files: ['**/*.js', '**/*.mjs'],
    languageOptions: {
      globals: { require: 'readonly', process: 'readonly', console: 'readonly', __dirname: 'readonly' },
    },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  layers,
);
