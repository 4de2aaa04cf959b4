import { move, remove, rename, set, type Written } from '../../request/edit';
import type { Json, JsonObject } from '../../request/json';
import { nearest } from '../../request/nearest';
import type { Fix } from '../rule';
import type { Diagnosis, Fault, Source } from './faults';
import { propertyOf, typesOf, valuesOf } from './schema';
import { isSomeProvidersField } from './variations';
import { expectation, quote, quoteAll, series, subject } from './wording';

/** Unknown and missing fields go together, object by object, since one misspelt key is both. */
export function explainFields(faults: Fault[], source: Source): Diagnosis[] {
  const objects = new Map<Json | undefined, Fault[]>();
  for (const fault of faults) {
    if (fault.is !== 'unknown' && fault.is !== 'missing') continue;
    if (!objects.has(fault.parent)) objects.set(fault.parent, []);
    objects.get(fault.parent)!.push(fault);
  }
  return [...objects.values()].flatMap((ofOneObject) => explainObject(ofOneObject, source));
}

function explainObject(faults: Fault[], source: Source): Diagnosis[] {
  const unknown = new Map(faults.filter(({ is }) => is === 'unknown').map((fault) => [keyOf(fault), fault]));
  const missing = faults.filter(({ is }) => is === 'missing');
  const diagnoses: Diagnosis[] = [];
  const absent: Fault[] = [];
  for (const fault of missing) {
    const meant = keyOf(fault);
    // While the role or type is missing, the schema cannot tell which keys are unknown.
    const strangers = unknown.size === 0 && /^(role|type)$/.test(meant) ? keysBeside(fault) : [...unknown.keys()];
    const written = strangers.find((key) => nearest(key, [meant])) ?? standIn(fault, faults);
    const { properties: inner = {} } = propertyOf(fault.schema, meant);
    const strays = strangers.filter((key) => Object.hasOwn(inner, key));
    if (written !== undefined) diagnoses.push(misspelt(fault, written, meant, 'shape'));
    else if (strays.length > 0) diagnoses.push(misplaced(fault, strays));
    else absent.push(fault);
    for (const key of written === undefined ? strays : [written]) unknown.delete(key);
  }
  if (absent.length > 0) diagnoses.push(explainMissing(absent));
  return diagnoses.concat([...unknown.values()].map((fault) => explainUnknown(fault, source)));
}

/** In a small object that lacks one string and has one too many, as `{"role": "user", "text": "Hi"}`, they are the same. */
function standIn(missing: Fault, faults: Fault[]): string | undefined {
  const extra = faults.find(({ is }) => is === 'unknown');
  const types = typesOf(propertyOf(missing.schema, keyOf(missing)));
  // A field that is required only on a condition comes without its type.
  const takesText = types.includes('string') || !missing.schema.properties;
  const isPair = missing.path.length > 1 && faults.length === 2 && takesText && typeof extra?.value === 'string';
  return isPair ? keyOf(extra) : undefined;
}

function misplaced(missing: Fault, keys: string[]): Diagnosis {
  const { path } = missing;
  const around = path.slice(0, -1);
  const message = `${subject(around)} needs an object "${keyOf(missing)}", with ${series(quoteAll(keys), 'and')} inside it.`;
  const fix = {
    title: `Move into "${keyOf(missing)}"`,
    edits: keys.map((key) => move([...around, key], [...path, key])),
  };
  return { rule: 'missing-field', nature: 'shape', report: { path, message, fix } };
}

const keyOf = ({ path }: Fault): string => String(path.at(-1));

const keysBeside = ({ parent }: Fault): string[] => Object.keys(parent as JsonObject);

function misspelt(beside: Fault, written: string, meant: string, nature: Diagnosis['nature']): Diagnosis {
  const path = [...beside.path.slice(0, -1), written];
  const message = `${quote(written)} is not a known field. Did you mean "${meant}"?`;
  const suggestions = [{ title: `Rename to "${meant}"`, edits: [rename(path, meant)] }];
  return { rule: 'unknown-field', nature, report: { path, on: 'key', message, suggestions } };
}

function explainUnknown(fault: Fault, { extraFields = [] }: Source): Diagnosis {
  const { path, parent, schema } = fault;
  const key = keyOf(fault);
  const isTop = path.length === 1;
  const known = [...Object.keys(schema.properties ?? {}), ...(isTop ? extraFields : [])];
  const unused = known.filter((name) => !Object.hasOwn(parent as JsonObject, name));
  // "top_k" is one letter from "top_p", but it is no slip.
  const meant = isTop && isSomeProvidersField(key) ? undefined : nearest(key, unused);
  if (meant) return misspelt(fault, key, meant, 'slip');

  const message = `${quote(key)} is not a known field${isTop ? '' : ' here'}.`;
  const suggestions = [{ title: `Remove ${quote(key, 'the field')}`, edits: [remove(path)] }];
  return { rule: 'unknown-field', nature: 'novel', report: { path, on: 'key', message, suggestions } };
}

function explainMissing(faults: Fault[]): Diagnosis {
  const first = faults[0]!;
  const { path, schema, error } = first;
  const needs = `${subject(path.slice(0, -1))} needs ${series(quoteAll(faults.map(keyOf)), 'and')}`;
  if (error.keyword === 'dependencies') {
    const message = `${needs} beside "${error.params.property as string}".`;
    return { rule: 'missing-field', nature: 'limit', report: { path, message } };
  }
  if (faults.length > 1) return { rule: 'missing-field', nature: 'shape', report: { path, message: `${needs}.` } };
  const takes = expectation(propertyOf(schema, keyOf(first)));
  const message = takes ? `${needs}: ${takes}.` : `${needs}.`;
  return { rule: 'missing-field', nature: 'shape', report: { path, message, ...additions(first) } };
}

/** Offers a value where there are few to choose from, and adds it unasked where the object leaves no choice. */
function additions(fault: Fault): { fix?: Fix; suggestions?: Fix[] } {
  const { path, parent, schema } = fault;
  const key = keyOf(fault);
  const add = (value: Written): Fix => ({ title: `Add "${key}": ${JSON.stringify(value)}`, edits: [set(path, value)] });
  const property = propertyOf(schema, key);
  if (key === 'summary' && typesOf(property).includes('array')) return { fix: add([]) };

  const values = valuesOf(property);
  // In chat, a tool, call or part keeps its content under the name of its type.
  const evident = values.length === 1 ? values : values.filter((value) => Object.hasOwn(parent as JsonObject, value));
  if (key === 'type' && evident.length === 1) return { fix: add(evident[0]!) };
  return values.length > 0 && values.length <= 6 ? { suggestions: values.map(add) } : {};
}
