import { isObject, type Json, type JsonObject, type Path } from '../json/value';
import { eitherOf } from '../text/wording';

/** A keyword of JSON Schema 2020-12. */
export interface Keyword {
  value: Value;
  /** It says nothing of a value of any other type. */
  type?: 'string' | 'number' | 'array' | 'object';
  /** Its schemas are applied to the same value as the schema around it. */
  inPlace?: boolean;
  /** It checks nothing. */
  isNote?: boolean;
}

interface Value {
  /** Follows "must be". */
  name: string;
  fits(value: Json): boolean;
  /** The schemas within a value that fits. */
  schemas?(value: Json): [Path, Json | undefined][];
}

const TYPES = ['string', 'number', 'integer', 'boolean', 'null', 'array', 'object'];
const FORMATS = [
  ...[
    'date',
    'time',
    'date-time',
    'iso-time',
    'iso-date-time',
    'duration',
    'email',
    'hostname',
    'ipv4',
    'ipv6',
    'uuid',
  ],
  ...['uri', 'uri-reference', 'uri-template', 'url', 'regex', 'json-pointer', 'relative-json-pointer'],
];

const isText = (value: Json): value is string => typeof value === 'string';
const isFilled = (value: Json): value is Json[] => Array.isArray(value) && value.length > 0;
const isNames = (value: Json | undefined): boolean =>
  Array.isArray(value) && value.every(isText) && new Set(value).size === value.length;

function isPattern(value: Json): boolean {
  try {
    return isText(value) && Boolean(new RegExp(value, 'u'));
  } catch {
    return false;
  }
}

const any: Value = { name: 'a value', fits: () => true };
const text: Value = { name: 'a string', fits: isText };
const flag: Value = { name: 'true or false', fits: (value) => typeof value === 'boolean' };
const number: Value = { name: 'a number', fits: (value) => typeof value === 'number' };
const positive: Value = { name: 'a number above 0', fits: (value) => typeof value === 'number' && value > 0 };
const count: Value = { name: 'a whole number', fits: (value) => Number.isInteger(value) && (value as number) >= 0 };
const schema: Value = {
  name: 'one schema, in braces',
  fits: (value) => isObject(value) || flag.fits(value),
  schemas: (value) => [[[], value]],
};
const schemaList: Value = {
  name: 'a list of schemas',
  fits: isFilled,
  schemas: (value) => (value as Json[]).map((item, at) => [[at], item]),
};
const schemaMap: Value = {
  name: 'an object with a schema for each name',
  fits: isObject,
  schemas: (value) => Object.entries(value as JsonObject).map(([name, item]) => [[name], item]),
};

const group = (names: string, value: Value, more?: Omit<Keyword, 'value'>): [string, Keyword][] =>
  names.split(' ').map((name) => [name, { value, ...more }]);

export const KEYWORDS: ReadonlyMap<string, Keyword> = new Map([
  ...group('$schema $id $anchor $dynamicAnchor $comment title description', text, { isNote: true }),
  ...group('default examples deprecated readOnly writeOnly', any, { isNote: true }),
  ...group('$defs definitions', schemaMap, { isNote: true }),
  ...group('$ref $dynamicRef', text),
  ...group('const', any),
  ...group('enum', { name: 'a list of values', fits: isFilled }),
  ...group('type', {
    name: `${eitherOf(TYPES)}, or a list of them`,
    fits: (value) => (isFilled(value) ? value : [value]).every((type) => TYPES.includes(type as string)),
  }),
  ...group('allOf anyOf oneOf', schemaList, { inPlace: true }),
  ...group('not if then else', schema, { inPlace: true }),
  ...group('minLength maxLength', count, { type: 'string' }),
  ...group(
    'pattern',
    { name: 'a JavaScript regular expression, with no flags such as (?i)', fits: isPattern },
    { type: 'string' },
  ),
  ...group(
    'format',
    { name: eitherOf(FORMATS), fits: (value) => FORMATS.includes(value as string) },
    { type: 'string' },
  ),
  ...group('minimum maximum exclusiveMinimum exclusiveMaximum', number, { type: 'number' }),
  ...group('multipleOf', positive, { type: 'number' }),
  ...group('items contains unevaluatedItems', schema, { type: 'array' }),
  ...group('prefixItems', schemaList, { type: 'array' }),
  ...group('minItems maxItems minContains maxContains', count, { type: 'array' }),
  ...group('uniqueItems', flag, { type: 'array' }),
  ...group('properties patternProperties', schemaMap, { type: 'object' }),
  ...group('dependentSchemas', schemaMap, { type: 'object', inPlace: true }),
  ...group('additionalProperties unevaluatedProperties propertyNames', schema, { type: 'object' }),
  ...group('minProperties maxProperties', count, { type: 'object' }),
  ...group('required', { name: 'a list of different names', fits: isNames }, { type: 'object' }),
  ...group(
    'dependentRequired',
    {
      name: 'an object with a list of names for each name',
      fits: (value) => isObject(value) && Object.values(value).every(isNames),
    },
    { type: 'object' },
  ),
]);
