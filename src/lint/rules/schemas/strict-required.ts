import { insert, set, type Edit } from '../../../request/edit';
import { asArray, isObject, type Json, type JsonObject, type Path } from '../../../request/json';
import type { Rule } from '../../rule';
import { quote } from '../support';
import { misspells } from './keywords';
import { hasType } from './nodes';
import { misspeltRequired, optionalProperties } from './required';
import { strictSchemasOf } from './schemas';

const MOST_NAMED = 3;

export const strictRequired: Rule = {
  id: 'strict-required',
  severity: 'error',
  summary: 'In a strict schema, every property must be required.',
  kinds: ['chat', 'responses'],
  about: strictSchemasOf,
  *check(request) {
    for (const { nodes } of strictSchemasOf(request)) {
      for (const { schema, path } of nodes) {
        const { properties, required } = schema;
        if (!isObject(properties) || (required !== undefined && !Array.isArray(required))) continue;
        const optional = optionalProperties(schema);
        if (optional.length === 0 || Array.isArray(properties.required)) continue;

        // What a misspelling or a misplaced flag leaves out is that mistake's to report.
        const misspelt = new Set(misspeltRequired(schema).values());
        const names = optional.filter((name) => !misspelt.has(name) && isUnflagged(properties[name]));
        if (names.length === 0 || misspells(schema, 'required')) continue;

        const at = [...path, 'required'];
        const adding = required
          ? names.map((name, index) => insert([...at, required.length + index], name))
          : [set(at, names, 'properties')];
        const nulling = names.flatMap((name) =>
          allowNull(properties[name] as JsonObject, [...path, 'properties', name]),
        );
        const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
        yield {
          path: at,
          message: `A strict schema must require every property. Missing: ${names.slice(0, MOST_NAMED).map(quote).join(', ')}${more}.`,
          suggestions: [
            { title: 'Require them', edits: adding },
            ...(nulling.length > 0 ? [{ title: 'Require them, but allow null', edits: [...adding, ...nulling] }] : []),
          ],
        };
      }
    }
  },
};

const isUnflagged = (property: Json | undefined): boolean => isObject(property) && property.required !== true;

function allowNull(property: JsonObject, path: Path): Edit[] {
  const { type, anyOf } = property;
  if ([property, ...asArray(anyOf)].some((schema) => isObject(schema) && hasType(schema, 'null'))) return [];
  if (Array.isArray(anyOf)) return [insert([...path, 'anyOf', anyOf.length], { type: 'null' })];
  if (typeof type === 'string' && property.enum === undefined && property.const === undefined) {
    return [set([...path, 'type'], [type, 'null'])];
  }
  return [set(path, { anyOf: [property, { type: 'null' }] })];
}
