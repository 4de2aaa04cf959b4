import type { ErrorObject, ValidateFunction } from 'ajv';
import { fromPointer, isObject, toPointer, valueAt, type Json, type JsonObject, type Path } from '../../request/json';
import type { Kind } from '../../request/kind';
import type { Report } from '../rule';
import type { Schema } from './schema';

/** One place where a value breaks its schema. */
export interface Fault {
  is: 'type' | 'value' | 'limit' | 'unknown' | 'missing';
  path: Path;
  value: Json | undefined;
  /** The object or list that has, or lacks, the value. */
  parent: Json | undefined;
  /** The schema of the value; for an unknown or missing field, that of the object. */
  schema: Schema;
  error: ErrorObject;
  /** Stands for all the items of the list at `path`, each of which breaks `schema`. */
  everyItem?: boolean;
  /** A null in a field that could be left out, as SDKs write fields that are not set. */
  needless?: boolean;
}

/** A fault in words, before the provider decides how grave it is. */
export interface Diagnosis {
  rule: string;
  /**
   * `shape`: no server can read it. `slip`: close to a known name. `novel`: may be newer than our schemas. `limit`:
   * beyond a vendor's limit. `null`: null for a field that can be left out.
   */
  nature: 'shape' | 'slip' | 'novel' | 'limit' | 'null';
  /** The value lies outside a set that vendors do not add to. */
  closed?: boolean;
  report: Report;
}

/** What is known of a text beyond its value. */
export interface Source {
  /** A value as it is spelt. Without this there are no fixes that copy one. */
  textAt?: (path: Path) => string | undefined;
  /** Top-level fields that the provider adds to the schema's. */
  extraFields?: string[];
}

type Validator = ValidateFunction & { fields: string[] };

// The paths are literal so that the bundler finds them.
const LOADERS = {
  chat: () => require('../../../generated/chat.js') as Validator,
  completion: () => require('../../../generated/completion.js') as Validator,
  responses: () => require('../../../generated/responses.js') as Validator,
  config: () => require('../../../generated/config.js') as Validator,
};

// Even a cached require() takes longer than validating a small file.
const loaded: Partial<Record<keyof typeof LOADERS, Validator>> = {};

export const validatorFor = (name: Kind | 'config'): Validator => (loaded[name] ??= LOADERS[name]());

const FAULT_OF: Record<string, Fault['is']> = {
  type: 'type',
  enum: 'value',
  additionalProperties: 'unknown',
  required: 'missing',
  dependencies: 'missing',
};

/** At most one fault to a place. Ajv checks the type first, and what fails after that only follows from it. */
export function findFaults(name: Kind | 'config', root: Json): Fault[] {
  const validate = validatorFor(name);
  if (validate(root)) return [];
  const faults = new Map<string, Fault>();
  for (const error of validate.errors ?? []) {
    // These two only sum up the errors inside them.
    if (error.keyword === 'if' || error.keyword === 'propertyNames') continue;
    const fault = toFault(error, root);
    const pointer = toPointer(fault.path);
    if (!faults.has(pointer)) faults.set(pointer, fault);
  }
  markNeedlessNulls(faults, validate, root);
  return gatherItems([...faults.values()], root);
}

/** Whether a field is optional can hang on its siblings, so the schema is asked about a copy that has no nulls. */
function markNeedlessNulls(faults: Map<string, Fault>, validate: Validator, root: Json): void {
  const nulls = [...faults].filter(([, { is, value, parent }]) => is === 'type' && value === null && isObject(parent));
  if (nulls.length === 0) return;
  validate(withoutNulls(root));
  const required = new Set(validate.errors?.map((error) => toPointer(toFault(error, root).path)));
  for (const [pointer, fault] of nulls) fault.needless = !required.has(pointer);
}

function withoutNulls(value: Json | undefined): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  const members = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(members.map(([key, member]) => [key, withoutNulls(member)]));
}

function toFault(error: ErrorObject, root: Json): Fault {
  const { additionalProperty, missingProperty } = error.params as Record<string, string | undefined>;
  const key = additionalProperty ?? missingProperty ?? error.propertyName;
  const path = [...fromPointer(error.instancePath, root), ...(key === undefined ? [] : [key])];
  const [value, parent] = [valueAt(root, path), valueAt(root, path.slice(0, -1))];
  return { is: FAULT_OF[error.keyword] ?? 'limit', path, value, parent, schema: error.parentSchema as Schema, error };
}

/** Whether a place holds what a tool returned, where people put data as it is, though only text and parts fit. */
export function isToolResult(path: Path, parent: Json | undefined): boolean {
  return path.at(-1) === 'output' || (path.at(-1) === 'content' && (parent as JsonObject).role === 'tool');
}

/** A list that holds the wrong thing throughout is one mistake, however long it is. */
function gatherItems(faults: Fault[], root: Json): Fault[] {
  const lists = new Map<Json[], { path: Path; misfits: Fault[] }>();
  for (const fault of faults) {
    const untyped = fault.is === 'missing' && fault.path.at(-1) === 'type';
    const path = fault.path.slice(0, untyped ? -2 : -1);
    const list = valueAt(root, path);
    if (path.length === 0 || !Array.isArray(list) || !(untyped || fault.is === 'type')) continue;
    const isData = isToolResult(path, valueAt(root, path.slice(0, -1))) && !resemblesPart(fault.parent);
    if (!isData && (untyped || list.length === 1)) continue;
    if (!lists.has(list)) lists.set(list, { path, misfits: [] });
    lists.get(list)!.misfits.push(fault);
  }

  const gathered = new Set(faults);
  for (const [list, { path, misfits }] of lists) {
    if (misfits.length < list.length) continue;
    for (const fault of misfits) gathered.delete(fault);
    const parent = valueAt(root, path.slice(0, -1));
    gathered.add({ ...misfits[0]!, is: 'type', path, value: list, parent, everyItem: true });
  }
  return [...gathered];
}

const resemblesPart = (item: Json | undefined): boolean => isObject(item) && typeof item.text === 'string';

/** A path without its indexes, such as `messages[].content[].type`. */
export const placeOf = (path: Path): string =>
  path.map((step, at) => (typeof step === 'number' ? '[]' : at === 0 ? step : `.${step}`)).join('');

export const keyOf = ({ path }: Fault): string => String(path.at(-1));
