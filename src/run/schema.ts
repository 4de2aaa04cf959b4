import type { ErrorObject, ValidateFunction } from 'ajv';
import type Ajv from 'ajv/dist/2020.js';
import { createContext, Script, type Context } from 'node:vm';
import { isObject, type Json } from '../json/value';

export interface Mismatch {
  /** Within the value. */
  pointer: string;
  message: string;
  /** The keyword that failed, as a pointer within the schema. Behind a `$ref` it may lead nowhere. */
  keyword: string;
}

/** A `pattern` can take exponential time on what a model writes, and this is the editor's thread. */
const TIME_LIMIT_MS = 1000;
const MOST_KEPT = 100;
const OPTIONS = { strict: false, allErrors: true, ownProperties: true, logger: false, multipleOfPrecision: 9 } as const;

const compiled = new Map<string, ValidateFunction>();
/** Compiling the schema of schemas takes far longer than compiling any other, so it is done once. */
let metaChecker: Ajv | undefined;
let timed: { script: Script; context: Context } | undefined;

/** How a value breaks a JSON Schema that a user wrote. Throws if the schema cannot be used, or takes too long. */
export async function mismatchesOf(schema: Json, value: unknown): Promise<Mismatch[]> {
  const check = await compileSchema(schema);
  timed ??= { script: new Script('run()'), context: createContext() };
  timed.context.run = () => check(value);
  timed.script.runInContext(timed.context, { timeout: TIME_LIMIT_MS });
  return (check.errors ?? [])
    .filter(({ keyword }) => keyword !== 'if')
    .map((error) => ({ pointer: error.instancePath, message: explain(error), keyword: keywordOf(error) }));
}

export async function compileSchema(schema: Json): Promise<ValidateFunction> {
  const text = JSON.stringify(schema);
  const known = compiled.get(text);
  if (known) return known;

  const [{ default: Ajv }, { default: addFormats }] = await Promise.all([
    import('ajv/dist/2020.js'),
    import('ajv-formats'),
  ]);
  // Servers ignore `$schema`, and `$async` would turn the verdict into a promise.
  const plain = isObject(schema) ? { ...schema, $schema: undefined, $async: undefined } : (schema as boolean);
  void (metaChecker ??= new Ajv(OPTIONS)).validateSchema(plain, true);
  // An instance of its own, since two schemas may use one `$id`.
  const meta = JSON.stringify(plain).includes('json-schema.org');
  // A check is run a few times at most, so compiling it is nearly all of its cost.
  const ajv = new Ajv({ ...OPTIONS, validateSchema: false, meta, code: { optimize: false } });
  const check = addFormats(ajv, { keywords: false }).compile(plain);
  if (compiled.size >= MOST_KEPT) compiled.clear();
  compiled.set(text, check);
  return check;
}

const keywordOf = ({ schemaPath }: ErrorObject): string => decodeURIComponent(schemaPath.replace(/^[^#]*#?/, ''));

function explain({ keyword, params, message = 'is wrong' }: ErrorObject): string {
  if (keyword === 'additionalProperties')
    return `must not have the property ${JSON.stringify(params.additionalProperty)}`;
  if (keyword === 'enum') return `must be one of ${JSON.stringify(params.allowedValues)}`;
  if (keyword === 'const') return `must be ${JSON.stringify(params.allowedValue)}`;
  return message;
}
