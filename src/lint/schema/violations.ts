import type { ErrorObject, ValidateFunction } from 'ajv';
import { asObject, fromPointer, isObject, toPointer, valueAt, type Json, type Path } from '../../json';
import type { Kind } from '../../kinds';
import { getOrCreate } from '../../text';
import type { Report } from '../engine/rule';
import type { RuleId } from '../lint';
import type { ApiSchema } from './describe';

/** One place where a value breaks its schema. */
export interface Violation {
  is: 'type' | 'value' | 'limit' | 'unknown' | 'missing';
  path: Path;
  value: Json | undefined;
  /** The object or list that has, or lacks, the value. */
  parent: Json | undefined;
  /** The schema of the value; for an unknown or missing field, that of the object. */
  schema: ApiSchema;
  error: ErrorObject;
  /** Stands for all the items of the list at `path`, each of which breaks `schema`. */
  everyItem?: boolean;
  /** A null in a field that could be left out, as SDKs write fields that are not set. */
  needless?: boolean;
}

/** A violation in words, before the provider decides its severity. */
export interface Diagnosis extends Report {
  rule: RuleId;
  /**
   * `shape`: no server can read it. `typo`: close to a known name. `new`: may be newer than our schemas. `limit`:
   * beyond a vendor's limit. `null`: null for a field that can be left out.
   */
  cause: 'shape' | 'typo' | 'new' | 'limit' | 'null';
  /** The value lies outside a set that vendors do not add to. */
  closed?: boolean;
}

/** What is known of a text beyond its value. */
export interface BodyContext {
  /** A value as it is spelt. Without this there are no fixes that copy one. */
  textAt?: (path: Path) => string | undefined;
  /** Top-level fields that the provider adds to the schema's. */
  extraFields?: string[];
}

// The paths are literal so that the bundler finds them.
const LOADERS = {
  chat: () => require('../../../generated/chat.js') as ValidateFunction,
  completion: () => require('../../../generated/completion.js') as ValidateFunction,
  responses: () => require('../../../generated/responses.js') as ValidateFunction,
  messages: () => require('../../../generated/messages.js') as ValidateFunction,
  config: () => require('../../../generated/config.js') as ValidateFunction,
};

const validators = new Map<string, ValidateFunction>();
const validatorFor = (name: Kind | 'config'): ValidateFunction => getOrCreate(validators, name, LOADERS[name]);

const fieldLists = () => require('../../../generated/fields.js') as Record<Kind, string[]>;
const fieldSets = new Map<Kind, Set<string>>();

/** The top-level fields of a kind's schema. To ask loads no validator. */
export const knownFields = (kind: Kind): ReadonlySet<string> =>
  getOrCreate(fieldSets, kind, () => new Set(fieldLists()[kind]));

const TYPE_OF: Record<string, Violation['is']> = {
  type: 'type',
  enum: 'value',
  additionalProperties: 'unknown',
  required: 'missing',
  dependencies: 'missing',
};

/** At most one violation to a place. Ajv checks the type first, and what fails after that only follows from it. */
export function findViolations(name: Kind | 'config', root: Json): Violation[] {
  const validate = validatorFor(name);
  if (validate(root)) return [];
  const violations = new Map<string, Violation>();
  for (const error of validate.errors ?? []) {
    // It only sums up the errors inside it.
    if (error.keyword === 'propertyNames') continue;
    const violation = toViolation(error, root);
    const pointer = toPointer(violation.path);
    if (!violations.has(pointer)) violations.set(pointer, violation);
  }
  markNeedlessNulls(violations, validate, root);
  return gatherItems([...violations.values()], root);
}

/** Whether a field is optional can hang on its siblings, so the schema is asked about a copy that has no nulls. */
function markNeedlessNulls(violations: Map<string, Violation>, validate: ValidateFunction, root: Json): void {
  const nulls = [...violations].filter(
    ([, { is, value, parent }]) => is === 'type' && value === null && isObject(parent),
  );
  if (nulls.length === 0) return;
  validate(withoutNulls(root));
  const required = new Set(validate.errors?.map((error) => toPointer(toViolation(error, root).path)));
  for (const [pointer, violation] of nulls) violation.needless = !required.has(pointer);
}

function withoutNulls(value: Json | undefined): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  const members = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(members.map(([key, member]) => [key, withoutNulls(member)]));
}

function toViolation(error: ErrorObject, root: Json): Violation {
  const { additionalProperty, missingProperty } = error.params as Record<string, string | undefined>;
  const key = additionalProperty ?? missingProperty ?? error.propertyName;
  const path = [...fromPointer(error.instancePath, root), ...(key === undefined ? [] : [key])];
  const [value, parent] = [valueAt(root, path), valueAt(root, path.slice(0, -1))];
  return { is: TYPE_OF[error.keyword] ?? 'limit', path, value, parent, schema: error.parentSchema as ApiSchema, error };
}

/** Whether a place holds what a tool returned, where people put data as it is, though only text and parts fit. */
export function isToolResult(path: Path, parent: Json | undefined): boolean {
  const { role, type } = asObject(parent) ?? {};
  return path.at(-1) === 'output' || (path.at(-1) === 'content' && (role === 'tool' || type === 'tool_result'));
}

/** A list that holds the wrong thing throughout is one mistake, however long it is. */
function gatherItems(violations: Violation[], root: Json): Violation[] {
  const lists = new Map<Json[], { path: Path; mismatches: Violation[] }>();
  for (const violation of violations) {
    const untyped = violation.is === 'missing' && violation.path.at(-1) === 'type';
    const path = violation.path.slice(0, untyped ? -2 : -1);
    const list = valueAt(root, path);
    if (path.length === 0 || !Array.isArray(list) || !(untyped || violation.is === 'type')) continue;
    const isData = isToolResult(path, valueAt(root, path.slice(0, -1))) && !resemblesPart(violation.parent);
    if (!isData && (untyped || list.length === 1)) continue;
    getOrCreate(lists, list, () => ({ path, mismatches: [] })).mismatches.push(violation);
  }

  const gathered = new Set(violations);
  for (const [list, { path, mismatches }] of lists) {
    if (mismatches.length < list.length) continue;
    for (const violation of mismatches) gathered.delete(violation);
    const parent = valueAt(root, path.slice(0, -1));
    gathered.add({ ...mismatches[0]!, is: 'type', path, value: list, parent, everyItem: true });
  }
  return [...gathered];
}

const resemblesPart = (item: Json | undefined): boolean => isObject(item) && typeof item.text === 'string';

export const keyOf = ({ path }: Violation): string => String(path.at(-1));
