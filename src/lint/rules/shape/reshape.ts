import { move, Raw, remove, type Edit } from '../../../json/edit';
import type { JsonObject, Path } from '../../../json/value';
import type { Fix, Request } from '../../rule';

/** Moves the members of `holder[key]` up beside it, unless that would overwrite any. */
export function unwrap(holder: JsonObject, path: Path, key: string): Fix | undefined {
  const inner = holder[key] as JsonObject;
  const names = Object.keys(inner);
  const clashes = (name: string): boolean => Object.hasOwn(holder, name) && holder[name] !== inner[name];
  if (names.some(clashes)) return undefined;
  const edits = names.map((name) => move([...path, key, name], [...path, name]));
  return { title: `Move the fields out of "${key}"`, edits: [...edits, remove([...path, key])] };
}

/** Moves those of the named members that `holder` has into `holder[key]`. */
export function wrap(holder: JsonObject, path: Path, key: string, names: string[]): Edit[] {
  return names.filter((name) => holder[name] !== undefined).map((name) => move([...path, name], [...path, key, name]));
}

/** A value as it is spelt in the file, to write it elsewhere. */
export const copyOf = ({ parsed }: Request, path: Path): Raw => new Raw(parsed.textAt(path)!);
