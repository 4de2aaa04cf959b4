import type { Edit } from './edit';
import { asArray, asObject, valueAt, type Json, type JsonObject, type Path } from './value';

/** The data after an edit, without the cost of writing and parsing its text. What is untouched is shared, not copied. */
export function previewEdit(body: JsonObject, edit: Edit): JsonObject {
  const { path } = edit;
  const parent = path.slice(0, -1);
  if (edit.op === 'set') return put(body, path, edit.value as Json) as JsonObject;
  if (edit.op === 'insert') {
    const list = asArray(valueAt(body, parent)).toSpliced(path.at(-1) as number, 0, edit.value as Json);
    return put(body, parent, list) as JsonObject;
  }
  const value = valueAt(body, path);
  if (value === undefined) return body;
  const without = put(body, path, undefined) as JsonObject;
  if (edit.op === 'remove') return without;
  return put(without, edit.op === 'move' ? edit.to : [...parent, edit.key], value) as JsonObject;
}

/** A copy with the value at the path, or with nothing there. */
function put(root: Json | undefined, [step, ...rest]: Path, value: Json | undefined): Json | undefined {
  if (step === undefined) return value;
  const inner = put(valueAt(root, [step]), rest, value);
  if (typeof step === 'number') return asArray(root).toSpliced(step, 1, ...(inner === undefined ? [] : [inner]));
  const copy = { ...asObject(root), [step]: inner };
  if (inner === undefined) delete copy[step];
  return copy;
}
