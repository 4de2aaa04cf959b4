import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import Ajv, { type SchemaObject } from 'ajv';
import standaloneCode from 'ajv/dist/standalone';
import { isObject } from '../src/json/value';
import { KINDS, type Kind } from '../src/kinds/kind';

const ROOT = join(__dirname, '..');

const FOR_EDITORS = new Set([
  '$comment',
  'default',
  'defaultSnippets',
  'description',
  'doNotSuggest',
  'examples',
  'fromReplies',
  'markdownDescription',
  'markdownEnumDescriptions',
]);

const HOLD_NAMES = new Set(['properties', 'definitions']);

/** The code of each schema's validator, by its name. */
export function compileSchemas(): Record<string, string> {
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
  const codeFor = (schema: SchemaObject) => shortened(inLinearTime(standaloneCode(ajv, ajv.compile(schema))), schema);
  return Object.fromEntries([...KINDS, 'config'].map((name) => [name, codeFor(readSchema(name))]));
}

/** The top-level fields of a request. */
export const fieldsOf = (kind: Kind): string[] =>
  Object.keys(readSchema(kind).properties as object).filter((field) => field !== '$schema');

function readSchema(name: string): SchemaObject {
  const read = (file: string) =>
    JSON.parse(readFileSync(join(ROOT, 'schemas', `${file}.schema.json`), 'utf8')) as Record<string, SchemaObject>;
  const [own, shared] = [read(name), read('shared')];

  /** `named` is set where the keys are names and not keywords: a tool has a property called "description". */
  function prepare(node: unknown, named = false): unknown {
    if (Array.isArray(node)) return node.map((item) => prepare(item));
    if (!isObject(node)) return node;
    if (typeof node.$ref === 'string') {
      const { definitions } = node.$ref.startsWith('#') ? own : shared;
      const target = definitions![basename(node.$ref)] as SchemaObject;
      // Messages say what a missing field takes, and they cannot follow a reference to find out.
      if (!JSON.stringify(target).includes('"$ref"') && !target.properties) return prepare(target);
    }
    const kept = Object.entries(node).filter(([key]) => named || !FOR_EDITORS.has(key));
    return Object.fromEntries(kept.map(([key, value]) => [key, prepare(value, !named && HOLD_NAMES.has(key))]));
  }
  return prepare(own) as SchemaObject;
}

/** Ajv copies all the errors so far after each `$ref` that fails, which is quadratic in a long list of bad items. */
function inLinearTime(code: string): string {
  const append = 'function append(all, more){for(const error of more)all.push(error);return all;}';
  return `${code.replaceAll('vErrors.concat(', 'append(vErrors, ')}${append}`;
}

/** Most of the code builds errors, and all of it is parsed on loading. This drops what lint does not read. */
function shortened(code: string, root: SchemaObject): string {
  // Each definition is also there on its own.
  const bareRoot = JSON.stringify({ ...root, definitions: undefined });
  const fail =
    'function fail(errors, instancePath, keyword, parentSchema, params = {}){(errors ??= []).push({instancePath, keyword, parentSchema, params});return errors;}';
  return (
    code
      .replace(JSON.stringify(root), () => bareRoot)
      .replace(/,schemaPath:"[^"]*"/g, '')
      .replace(/,schema:[^,]*(,parentSchema:[^,]*),data(:\w+)?/g, '$1')
      .replace(
        /const (err\d+) = (\{[^;]*\});if\(vErrors === null\)\{vErrors = \[\1\];\}else \{vErrors\.push\(\1\);\}/g,
        '(vErrors ??= []).push($2);',
      )
      // The condition of an "if" is only counted, and its own error repeats those inside it.
      .replaceAll('(vErrors ??= []).push({});', '')
      .replace(/if\(!valid\d+\)\{\(vErrors \?\?= \[\]\)\.push\(\{[^;]*,keyword:"if",[^;]*;errors\+\+;\}/g, '')
      .replace(
        /\(vErrors \?\?= \[\]\)\.push\(\{instancePath(?::([^;]*))?,keyword:("\w+"),params:(\{[^;]*\}),parentSchema:([^,;]*)\}\);/g,
        (_, path: string = 'instancePath', keyword: string, params: string, schema: string) =>
          `vErrors = fail(vErrors,${path},${keyword},${schema}${/^"(type|enum)"$/.test(keyword) ? '' : `,${params}`});`,
      )
      // A definition is told only where it is.
      .replaceAll('{instancePath="", parentData, parentDataProperty, rootData=data}={}', 'instancePath=""')
      .replace(
        /, \{instancePath(?::([^;]*?))?,parentData\b[^;]*?,rootData\}\)/g,
        (_, path = 'instancePath') => `, ${path})`,
      ) + fail
  );
}
