import type { ErrorObject } from 'ajv';
import { isDeepStrictEqual } from 'node:util';
import { runInNewContext } from 'node:vm';
import { asObject, isObject, valueAt, type Json, type JsonObject } from '../json/value';
import { APIS } from '../kinds';
import type { Kind } from '../kinds/kind';
import { answersOf, type Answer } from './answers';
import type { RunResult, ShownRequest } from './types';

export interface Check {
  verdict: 'valid' | 'invalid' | 'unchecked';
  summary: string;
  mismatches: { pointer: string; message: string }[];
}

const MAX_MISMATCHES = 20;
/** A `pattern` can take exponential time on what a model writes, and this is the editor's thread. */
const TIME_LIMIT_MS = 1000;

export interface CheckedAnswer extends Answer {
  /** Of the text, where the request asked for JSON. */
  check?: Check;
  /** Of each tool call's arguments; null where there is nothing to check them against. */
  callChecks: (Check | null)[];
}

/** A run's answers, checked against the request's schemas. Of several messages the last is the one that counts. */
export async function checkAnswers(
  { kind, body }: Pick<ShownRequest, 'kind' | 'body'>,
  { reply, outcome }: RunResult,
): Promise<CheckedAnswer[]> {
  const answers = answersOf(kind, reply);
  // What was cut short by a failure or by the user would only fail for that reason.
  if (outcome !== 'completed') return answers.map((answer) => ({ ...answer, callChecks: [] }));
  const request = JSON.parse(body) as JsonObject;
  const checked: CheckedAnswer[] = [];
  for (const answer of answers) {
    const { messages, refusal, calls } = answer;
    const text = messages.at(-1) ?? '';
    const check = text || (!refusal && calls.length === 0) ? await checkOutput(request, text) : undefined;
    const callChecks = await Promise.all(calls.map((call) => checkCall(kind, request, call.name, call.arguments)));
    checked.push({ ...answer, check, callChecks });
  }
  return checked;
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
export async function checkCall(kind: Kind, request: JsonObject, name: string, text: string): Promise<Check | null> {
  const { tools } = APIS[kind].read(request);
  const named = tools.filter(({ type, definition }) => type !== 'namespace' && (definition.name ?? type) === name);
  const differ = named.some(
    ({ definition }) => !isDeepStrictEqual(definition.parameters, named[0]!.definition.parameters),
  );
  if (differ) return verdict('unchecked', `Not checked: several tools are named ${JSON.stringify(name)}.`);
  const [tool] = named;
  // A stored prompt brings tools that the request does not list.
  if (!tool && isObject(request.prompt)) return null;
  if (!tool) return verdict('invalid', `The request has no tool named ${JSON.stringify(name)}.`);
  if ((tool.type ?? 'function') !== 'function') return null;
  return checkJson(text.trim() || '{}', tool.definition.parameters, "the tool's parameters");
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
  // Servers ignore `$schema`, and `$async` would turn the verdict into a promise.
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
