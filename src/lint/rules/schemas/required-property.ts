import { remove, set } from '../../../request/edit';
import { isObject } from '../../../request/json';
import type { Rule } from '../../rule';
import { quote } from '../support';
import { misspells } from './keywords';
import { hasType } from './nodes';
import { misspeltRequired } from './required';
import { schemasOf, strictSchemasOf } from './schemas';

const OTHER_SOURCES = ['allOf', 'anyOf', 'oneOf', '$ref', 'patternProperties'];

export const requiredProperty: Rule = {
  id: 'required-property',
  severity: 'error',
  summary: 'Each name in "required" must be one of the object\'s properties.',
  kinds: ['chat', 'responses'],
  about: schemasOf,
  *check(request) {
    const strictOnes = new Set(strictSchemasOf(request));
    for (const whole of schemasOf(request)) {
      const isStrict = strictOnes.has(whole);
      for (const { schema, path, keyword } of whole.nodes) {
        const { required, properties = isStrict ? {} : undefined } = schema;
        if (!Array.isArray(required) || !isObject(properties)) continue;
        if (schema.properties === undefined && (!hasType(schema, 'object') || misspells(schema, 'properties')))
          continue;
        // A loose schema may have its properties spread over several parts.
        const isPart = /^(allOf|anyOf|oneOf|if|then|else|not|dependentSchemas)$/.test(keyword ?? '');
        if (!isStrict && (isPart || OTHER_SOURCES.some((key) => schema[key] !== undefined))) continue;

        let meanings: Map<string, string> | undefined;
        for (const [index, name] of required.entries()) {
          if (typeof name !== 'string' || Object.hasOwn(properties, name)) continue;
          const meant = (meanings ??= misspeltRequired(schema)).get(name);
          const at = [...path, 'required', index];
          yield {
            path: at,
            message: `${quote(name)} is required, but is not one of the properties.`,
            severity: isStrict ? 'error' : 'warning',
            suggestions: [
              meant === undefined
                ? { title: 'Remove it from "required"', edits: [remove(at)] }
                : { title: `Use ${quote(meant)}`, edits: [set(at, meant)] },
            ],
          };
        }
      }
    }
  },
};
