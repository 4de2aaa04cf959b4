// Works out at build time what a user would otherwise wait for, and writes it to generated/.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KINDS } from '../src/kinds/kind';
import { PROVIDER_IDS } from '../src/providers/directory';
import { catalogOf } from '../src/providers/models/catalog';
import { compileSchemas, fieldsOf } from './compile-schemas';

const FOLDER = join(__dirname, '../generated');

export function generate(): void {
  const modules = {
    ...compileSchemas(),
    fields: tableOf(KINDS, fieldsOf),
    'model-ids': tableOf(PROVIDER_IDS, (provider) => catalogOf(provider)?.ids ?? []),
  };
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, code] of Object.entries(modules)) writeFileSync(join(FOLDER, `${name}.js`), code);
}

const tableOf = <Key extends string>(keys: readonly Key[], valueOf: (key: Key) => readonly string[]): string =>
  `module.exports = ${JSON.stringify(Object.fromEntries(keys.map((key) => [key, valueOf(key)])))};`;
