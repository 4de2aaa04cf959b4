import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv, { type SchemaObject } from 'ajv';
import standaloneCode from 'ajv/dist/standalone';
import { KINDS } from '../src/request/kind';

const ROOT = join(__dirname, '..');

const FOR_EDITORS = new Set([
  '$comment',
  'default',
  'defaultSnippets',
  'description',
  'doNotSuggest',
  'markdownDescription',
  'markdownEnumDescriptions',
]);

/** Writes a validator for each schema to generated/, so that nothing is compiled while a user waits. */
export function compileSchemas(): void {
  const ajv = new Ajv({
    schemas: [readSchema('shared')],
    allErrors: true,
    // Each error comes with the value and its schema, from which src/lint/schema words its own message.
    verbose: true,
    messages: false,
    keywords: ['patternErrorMessage'],
    // A function to each definition keeps the code small, and V8 compiles only those that a request reaches.
    inlineRefs: false,
    // The branches of an if/then leave `type` to the schema around them, so that a wrong one is reported once.
    strictTypes: false,
    strictNumbers: false,
    code: { source: true },
  });
  mkdirSync(join(ROOT, 'generated'), { recursive: true });
  for (const name of [...KINDS, 'config']) {
    const schema = readSchema(name);
    const code = inLinearTime(shrink(standaloneCode(ajv, ajv.compile(schema))));
    const fields = Object.keys(schema.properties as object).filter((field) => field !== '$schema');
    writeFileSync(join(ROOT, 'generated', `${name}.js`), `${code}module.exports.fields = ${JSON.stringify(fields)};`);
  }
}

function readSchema(name: string): SchemaObject {
  const text = readFileSync(join(ROOT, 'schemas', `${name}.schema.json`), 'utf8');
  return withoutHelp(JSON.parse(text)) as SchemaObject;
}

/** `named` is set where the keys are names and not keywords: a tool has a property called "description". */
function withoutHelp(node: unknown, named = false): unknown {
  if (Array.isArray(node)) return node.map((item) => withoutHelp(item));
  if (typeof node !== 'object' || node === null) return node;
  return Object.fromEntries(
    Object.entries(node)
      .filter(([key]) => named || !FOR_EDITORS.has(key))
      .map(([key, value]) => [key, withoutHelp(value, !named && (key === 'properties' || key === 'definitions'))]),
  );
}

/** Ajv copies all the errors so far after each `$ref` that fails, which is quadratic in a long list of bad items. */
function inLinearTime(code: string): string {
  const append = 'function append(all, more){for(const error of more)all.push(error);return all;}';
  return `${code.replaceAll('vErrors.concat(', 'append(vErrors, ')}${append}`;
}

/** Drops what we never read from errors and calls, and shortens how an error is added. That nearly halves the code. */
function shrink(code: string): string {
  return code
    .replace(/,schemaPath:"[^"]*"|,schema:[\w.[\]"$]+(?=,parentSchema:)/g, '')
    .replace(/,parentData(:\w+)?,parentDataProperty(:[^,]+)?,rootData(?=\}\))/g, '')
    .replaceAll(', parentData, parentDataProperty, rootData=data}', '}')
    .replace(
      /if\(vErrors === null\)\{vErrors = \[(\w+)\];\}else \{vErrors\.push\(\1\);\}/g,
      '(vErrors ??= []).push($1);',
    );
}
