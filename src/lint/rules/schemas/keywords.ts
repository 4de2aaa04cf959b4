import { nearest } from '../../../text/nearest';

/** What a keyword's value must be. */
export type Form =
  'schema' | 'schemas' | 'named schemas' | 'string' | 'number' | 'count' | 'boolean' | 'list' | 'other';

const BY_FORM: Record<Form, string> = {
  schema:
    'items additionalProperties not if then else contains propertyNames unevaluatedItems unevaluatedProperties contentSchema',
  schemas: 'anyOf oneOf allOf prefixItems',
  // "$def" is DeepSeek's spelling.
  'named schemas': 'properties patternProperties dependentSchemas $defs $def definitions',
  string: 'title description format pattern $ref $id $schema $comment $anchor contentEncoding contentMediaType',
  number: 'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf',
  count: 'minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains',
  boolean: 'uniqueItems deprecated readOnly writeOnly',
  list: 'enum examples required',
  other: 'type const default dependencies dependentRequired additionalItems $dynamicRef $dynamicAnchor',
};

/** The keywords of JSON Schema 2020-12, and those of earlier drafts that are still met. */
export const KEYWORDS = new Map(
  Object.entries(BY_FORM).flatMap(([form, names]) => names.split(' ').map((name) => [name, form as Form])),
);

export const DEFINITIONS = ['$defs', '$def', 'definitions'];

export const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

/** Not keywords, but other schema languages' own, and written on purpose. */
const FOREIGN = new Set(['example', 'nullable', 'id', 'name', 'optional', 'discriminator']);

/** The keyword that a key is probably a misspelling of, unless it is one itself. */
export function keywordMeantBy(key: string): string | undefined {
  if (KEYWORDS.has(key) || FOREIGN.has(key) || key.startsWith('x-')) return undefined;
  return nearest(key, KEYWORDS.keys());
}
