import { resolve } from 'node:path';
import { Config } from '../../../src/workspace/config';
import { ParsedText } from '../../../src/json/parse';
import { migrateRequest } from '../../../src/transform/migrate/migrate';

/** Migrates a body or a text. The result has the new body too. */
export function migrated(kind, content, goal, { config = {}, provider = undefined, name = `a.${kind}.jsonc` } = {}) {
  const parsed = new ParsedText(typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  const file = { path: resolve(name), kind, parsed, config: new Config(resolve(), config) };
  const result = migrateRequest(file, { date: '2026-12-31', ...goal }, { provider });
  return result && { ...result, body: new ParsedText(result.text).value, report: result.notes.join('\n') };
}
