import { rename } from '../../../request/edit';
import type { Rule } from '../../rule';
import { quote } from '../support';
import { keywordMeantBy } from './keywords';
import { schemasOf } from './schemas';

export const unknownKeyword: Rule = {
  id: 'unknown-keyword',
  severity: 'warning',
  summary: 'A misspelt keyword in a tool or output schema does nothing.',
  kinds: ['chat', 'responses'],
  about: schemasOf,
  *check(request) {
    for (const { nodes } of schemasOf(request)) {
      for (const { schema, path } of nodes) {
        for (const key in schema) {
          const meant = keywordMeantBy(key);
          if (meant === undefined || schema[meant] !== undefined) continue;
          yield {
            path: [...path, key],
            on: 'key',
            message: `${quote(key)} is not a JSON Schema keyword. Did you mean "${meant}"?`,
            suggestions: [{ title: `Rename to "${meant}"`, edits: [rename([...path, key], meant)] }],
          };
        }
      }
    }
  },
};
