import { isDeepStrictEqual } from 'node:util';
import { runInNewContext } from 'node:vm';
import type { ErrorObject } from 'ajv';
import { asObject, isObject, objectsIn, valueAt, type Json, type JsonObject } from '../json/value';
import type { Answer } from './answers';

export interface Check {
  verdict: 'valid' | 'invalid' | 'unchecked';
  summary: string;
  mismatches: { pointer: string; message: string }[];
}

const MAX_MISMATCHES = 20;
/** A `pattern` can take exponential time on what a model writes, and this is the editor's thread. */
const TIME_LIMIT_MS = 1000;

/** Checks an answer's text and each of its calls. Of several messages the last is the answer; the others lead up to it. */
export async function checkAnswer(
  request: JsonObject,
  { messages, refusal, calls }: Answer,
): Promise<{ check?: Check; callChecks: (Check | null)[] }> {
  const text = messages.at(-1) ?? '';
  return {
    check: text || (!refusal && calls.length === 0) ? await checkOutput(request, text) : undefined,
    callChecks: await Promise.all(calls.map((call) => checkCall(request, call.name, call.arguments))),
  };
}

/** Checks an answer's text, where the request asked for JSON. */
export async function checkOutput(request: JsonObject, text: string): Promise<Check | undefined> {
  const format = outputFormat(request);
  return format && (await checkJson(text, format.schema, 'the schema'));
}

/** The JSON that a request asks for, in any dialect. */
export function outputFormat(request: JsonObject): { schema: Json | undefined } | undefined {
  const format = asObject(request.response_format ?? valueAt(request, ['text', 'format']));
  const schema =
    valueAt(format, ['json_schema', 'schema']) ??
    format?.schema ??
    request.json_schema ??
    valueAt(request, ['structured_outputs', 'json']);
  return schema != null || format?.type === 'json_object' || format?.type === 'json_schema' ? { schema } : undefined;
}

/** Checks a call's arguments. Null for a tool that takes free text. */
export async function checkCall(request: JsonObject, name: string, text: string): Promise<Check | null> {
  // Items of a Responses input can bring more tools.
  const lists = [request.tools, request.functions, ...objectsIn(request.input).map(([, item]) => item.tools)];
  const tools = lists
    .flatMap(objectsIn)
    .flatMap(([, tool]) => (tool.type === 'namespace' ? objectsIn(tool.tools).map(([, inner]) => inner) : [tool]))
    .map((tool): JsonObject => ({ ...tool, ...asObject(tool.function ?? tool.custom) }));
  const named = tools.filter((tool) => (tool.name ?? tool.type) === name);
  const differ = named.some(({ parameters }) => !isDeepStrictEqual(parameters, named[0]!.parameters));
  if (differ) return verdict('unchecked', `Not checked: several tools are named ${JSON.stringify(name)}.`);
  const [tool] = named;
  // A stored prompt brings tools that the request does not list.
  if (!tool && isObject(request.prompt)) return null;
  if (!tool) return verdict('invalid', `The request has no tool named ${JSON.stringify(name)}.`);
  if ((tool.type ?? 'function') !== 'function') return null;
  return checkJson(text.trim() || '{}', tool.parameters, "the tool's parameters");
}

async function checkJson(text: string, schema: Json | undefined, schemaName: string): Promise<Check> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return verdict('invalid', `Not valid JSON: ${(error as Error).message}`);
  }
  if (schema == null) return verdict('valid', 'Valid JSON. The request gives no schema for it.');

  let errors: ErrorObject[];
  try {
    errors = await validate(schema, value);
  } catch (error) {
    return verdict('unchecked', `Not checked against ${schemaName}: ${(error as Error).message}`);
  }
  if (errors.length === 0) return verdict('valid', `Matches ${schemaName}.`);
  const mismatches = errors.slice(0, MAX_MISMATCHES).map((error) => ({
    pointer: error.instancePath,
    message: explain(error),
  }));
  const more = errors.length > MAX_MISMATCHES ? ` The first ${MAX_MISMATCHES} of ${errors.length} mismatches:` : '';
  return { verdict: 'invalid', summary: `Does not match ${schemaName}.${more}`, mismatches };
}

async function validate(schema: Json, value: unknown): Promise<ErrorObject[]> {
  const [{ default: Ajv }, { default: addFormats }] = await Promise.all([
    import('ajv/dist/2020.js'),
    import('ajv-formats'),
  ]);
  const ajv = new Ajv({ strict: false, allErrors: true, ownProperties: true, logger: false, multipleOfPrecision: 9 });
  addFormats(ajv, { keywords: false });
  // Servers pay no heed to `$schema`, and `$async` would turn the verdict into a promise.
  const check = ajv.compile(
    isObject(schema) ? { ...schema, $schema: undefined, $async: undefined } : (schema as boolean),
  );
  runInNewContext('check(value)', { check, value }, { timeout: TIME_LIMIT_MS });
  return (check.errors ?? []).filter(({ keyword }) => keyword !== 'if');
}

function explain({ keyword, params, message = 'is wrong' }: ErrorObject): string {
  if (keyword === 'additionalProperties')
    return `must not have the property ${JSON.stringify(params.additionalProperty)}`;
  if (keyword === 'enum') return `must be one of ${JSON.stringify(params.allowedValues)}`;
  if (keyword === 'const') return `must be ${JSON.stringify(params.allowedValue)}`;
  return message;
}

const verdict = (verdict: Check['verdict'], summary: string): Check => ({ verdict, summary, mismatches: [] });
