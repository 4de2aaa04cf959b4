import { asArray, asObject, type JsonObject } from '../../../request/json';
import { MOST_GUESSES, nearest } from '../../../request/nearest';

export function optionalProperties(schema: JsonObject): string[] {
  const required = new Set(asArray(schema.required));
  return Object.keys(asObject(schema.properties) ?? {}).filter((name) => !required.has(name));
}

/** The names in `required` that are no property, each with the optional property that it is probably a slip for. */
export function misspeltRequired(schema: JsonObject): Map<string, string> {
  const properties = asObject(schema.properties) ?? {};
  const optional = optionalProperties(schema);
  const strays = asArray(schema.required).filter(
    (name) => typeof name === 'string' && !Object.hasOwn(properties, name),
  );
  const meanings = new Map<string, string>();
  for (const name of strays.slice(0, MOST_GUESSES) as string[]) {
    const meant = nearest(name, optional);
    if (meant !== undefined) meanings.set(name, meant);
  }
  return meanings;
}
