import { remove, rename } from '../../../request/edit';
import { asString } from '../../../request/json';
import type { Fix, Request, Rule, Severity } from '../../rule';
import { quote } from '../support';
import type { SchemaNode } from './nodes';
import { strictSchemasOf } from './schemas';

interface Subset {
  /** Ends "... is not allowed in". */
  name: string;
  refused: string[];
  doubtful: string[];
  formats: string[];
}

const COMBINERS = ['allOf', 'oneOf', 'not', 'if', 'then', 'else', 'dependentRequired', 'dependentSchemas'];
const SIZES = ['minLength', 'maxLength', 'minItems', 'maxItems'];
const COMMON_FORMATS = ['email', 'hostname', 'ipv4', 'ipv6', 'uuid'];

const OPENAI_SUBSET: Subset = {
  name: 'a strict schema',
  refused: COMBINERS,
  doubtful: [
    ...['uniqueItems', 'contains', 'minContains', 'maxContains', 'prefixItems', 'unevaluatedItems'],
    ...[
      'propertyNames',
      'patternProperties',
      'minProperties',
      'maxProperties',
      'dependencies',
      'unevaluatedProperties',
    ],
    ...['contentEncoding', 'contentMediaType', 'contentSchema', '$anchor', '$dynamicAnchor', '$dynamicRef'],
  ],
  formats: ['date-time', 'time', 'date', 'duration', ...COMMON_FORMATS],
};

const FINE_TUNE_SUBSET: Subset = {
  ...OPENAI_SUBSET,
  name: "a fine-tuned model's strict schema",
  refused: [...COMBINERS, ...SIZES, 'pattern', 'format', 'minimum', 'maximum', 'multipleOf', 'patternProperties'],
};

const DEEPSEEK_SUBSET: Subset = {
  name: "DeepSeek's strict schemas",
  refused: SIZES,
  doubtful: [],
  formats: COMMON_FORMATS,
};

export const strictKeyword: Rule = {
  id: 'strict-keyword',
  severity: 'error',
  summary: 'A strict schema may use only the keywords and formats that the provider can enforce.',
  kinds: ['chat', 'responses'],
  about: strictSchemasOf,
  *check(request) {
    const { name, refused, doubtful, formats } = subsetFor(request);
    for (const { nodes } of strictSchemasOf(request)) {
      for (const node of nodes) {
        const { schema, path, parent } = node;
        for (const keyword in schema) {
          const severity: Severity | undefined = refused.includes(keyword)
            ? 'error'
            : doubtful.includes(keyword)
              ? 'warning'
              : undefined;
          if (!severity || (!parent && /^(allOf|oneOf|not)$/.test(keyword))) continue;
          if ((keyword === 'then' || keyword === 'else') && schema.if !== undefined) continue;
          const at = [...path, keyword];
          yield {
            path: at,
            on: 'key',
            message: `"${keyword}" is not ${severity === 'error' ? 'allowed' : 'supported'} in ${name}.`,
            severity,
            suggestions: mends(node, keyword),
            explains: keyword === 'if' ? [at, [...path, 'then'], [...path, 'else']] : [at],
          };
        }

        const format = asString(schema.format);
        if (format === undefined || formats.includes(format) || refused.includes('format')) continue;
        yield {
          path: [...path, 'format'],
          message: `The format ${quote(format)} is not allowed in ${name}. The formats are ${formats.join(', ')}.`,
          // Formats are for strings, and what becomes of "int32" on a number is not known.
          severity: schema.type === 'integer' || schema.type === 'number' ? 'warning' : 'error',
          suggestions: mends(node, 'format'),
        };
      }
    }
  },
};

function subsetFor({ provider, body }: Request): Subset {
  if (provider.id === 'deepseek') return DEEPSEEK_SUBSET;
  return asString(body.model)?.startsWith('ft:') ? FINE_TUNE_SUBSET : OPENAI_SUBSET;
}

function mends({ schema, path }: SchemaNode, keyword: string): Fix[] {
  const at = [...path, keyword];
  const isLoneAllOf = keyword === 'allOf' && Array.isArray(schema.allOf) && schema.allOf.length === 1;
  if ((keyword === 'oneOf' || isLoneAllOf) && schema.anyOf === undefined) {
    return [{ title: 'Use "anyOf"', edits: [rename(at, 'anyOf')] }];
  }
  const keywords = keyword === 'if' ? ['if', 'then', 'else'] : [keyword];
  return [{ title: `Remove "${keyword}"`, edits: keywords.map((key) => remove([...path, key])) }];
}
