import { ownersOf } from '../../providers/dialects';
import { move, remove, rename } from '../../request/edit';
import { isObject, type Json, type JsonObject } from '../../request/json';
import { nearest } from '../../request/nearest';
import { quoteAll, series } from '../../request/wording';
import { keyOf, placeOf, type Diagnosis, type Fault, type Source } from './faults';
import { explainMissing } from './missing';
import { propertyOf, typesOf } from './schema';
import { quote, subject } from './wording';

/** Fields that are often written one level too high, with the object that they belong in. */
const HOMES = new Map([
  ['include_usage', 'stream_options'],
  ['messages[].content[].detail', 'image_url'],
  ['text.type', 'format'],
  ['effort', 'reasoning'],
]);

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
  const strange = [...unknown.values()].map((fault) => explainUnknown(fault, source));
  // The slip may be in the very field that would make the absent one needless, as "file_id" does "image_url".
  const needed = strange.some(({ nature }) => nature === 'slip')
    ? absent.filter((fault) => !isConditional(fault))
    : absent;
  return diagnoses.concat(needed.length > 0 ? explainMissing(needed) : [], strange);
}

/** In a small object that lacks one string and has one too many, as `{"role": "user", "text": "Hi"}`, they are the same. */
function standIn(missing: Fault, faults: Fault[]): string | undefined {
  const extra = faults.find(({ is }) => is === 'unknown');
  if (missing.path.length === 1 || faults.length > 2 || typeof extra?.value !== 'string') return undefined;
  if (nearest(keyOf(extra), Object.keys(extra.schema.properties ?? {}))) return undefined;
  return typesOf(propertyOf(extra.schema, keyOf(missing))).includes('string') ? keyOf(extra) : undefined;
}

/** Such a requirement stands alone in a `then` or `else`. */
const isConditional = ({ schema }: Fault): boolean => !schema.properties;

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
  const meant = isTop && ownersOf(key).length > 0 ? undefined : nearest(key, unused);
  if (meant) return misspelt(fault, key, meant, 'slip');

  const home = HOMES.get(placeOf(path));
  if (home && known.includes(home)) {
    const edits = [move(path, [...path.slice(0, -1), home, key])];
    const canHold = isObject((parent as JsonObject)[home] ?? {});
    const suggestions = canHold ? [{ title: `Move into "${home}"`, edits }] : [];
    const message = `"${key}" belongs inside "${home}".`;
    // OpenAI's chat passes over strangers inside a message.
    const nature = path[0] === 'messages' ? 'novel' : 'slip';
    return { rule: 'unknown-field', nature, report: { path, on: 'key', message, suggestions } };
  }

  const message = `${quote(key)} is not a known field${isTop ? '' : ' here'}.`;
  const suggestions = [{ title: `Remove ${quote(key, 'the field')}`, edits: [remove(path)] }];
  return { rule: 'unknown-field', nature: 'novel', report: { path, on: 'key', message, suggestions } };
}
