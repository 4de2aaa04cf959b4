// Works out at build time what a user would otherwise wait for, and writes it to generated/.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KINDS } from '../src/kinds/kind';
import { describeChanges, keyOf, type Succession } from '../src/lint/models/successor';
import { catalogOf, findModel, modelsOf, PROVIDER_IDS, type ProviderId } from '../src/providers';
import { compileSchemas, fieldsOf } from './compile-schemas';

const FOLDER = join(__dirname, '../generated');

export function generate(): void {
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, code] of Object.entries(compileSchemas())) write(name, code);
  writeTable(
    'fields',
    KINDS.map((kind) => [kind, fieldsOf(kind)]),
  );
  writeTable(
    'model-ids',
    PROVIDER_IDS.map((provider) => [provider, catalogOf(provider)?.ids ?? []]),
  );
  // This runs lint's rules, which read the fields.
  writeTable(
    'successions',
    PROVIDER_IDS.flatMap(successionsAt).map((one) => [keyOf(one), describeChanges(one)]),
  );
}

/** From each model to each in its line of successors, since the date decides which of them is in service. */
function successionsAt(provider: ProviderId): Succession[] {
  return modelsOf(provider).flatMap(({ id: from, successor }) => {
    const line = new Set<string>();
    for (let to = successor; to !== undefined && !line.has(to); to = findModel(to, provider)?.successor) line.add(to);
    return [...line].map((to) => ({ provider, from, to }));
  });
}

const write = (name: string, code: string): void => writeFileSync(join(FOLDER, `${name}.js`), code);

const writeTable = (name: string, rows: [key: string, value: readonly string[]][]): void =>
  write(name, `module.exports = ${JSON.stringify(Object.fromEntries(rows))};`);
