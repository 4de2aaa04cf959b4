import { isObject } from '../../json/value';

/** The keywords of our schemas that messages are worded from. A `$ref` is not followed. */
export interface Schema {
  type?: string | string[];
  enum?: (string | null)[];
  required?: string[];
  properties?: Record<string, Schema | true>;
  then?: Schema;
  minimum?: number;
  maximum?: number;
  patternErrorMessage?: string;
}

export const typesOf = (schema: Schema): string[] => [schema.type ?? []].flat().filter((type) => type !== 'null');

/** The strings that a schema allows, if it lists them. A field that also takes an object lists them under `then`. */
export const valuesOf = (schema: Schema): string[] =>
  (schema.enum ?? schema.then?.enum ?? []).filter((value) => value !== null);

export function propertyOf({ properties = {} }: Schema, name: string): Schema {
  const property = properties[name];
  return isObject(property) ? property : {};
}
