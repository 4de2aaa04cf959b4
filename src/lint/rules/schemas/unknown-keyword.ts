import { rename } from '../../../json/edit';
import { quote } from '../../../text/wording';
import type { Rule } from '../../rule';
import { keywordMeantBy } from './keywords';

export const unknownKeyword: Rule = {
  id: 'unknown-keyword',
  severity: 'warning',
  summary: 'A misspelt keyword in a tool or output schema does nothing.',
  on: ['schemas'],
  *check(request) {
    for (const { nodes } of request.schemas) {
      for (const { schema, path } of nodes) {
        for (const key in schema) {
          const meant = keywordMeantBy(key);
          if (meant === undefined || schema[meant] !== undefined) continue;
          yield {
            path: [...path, key],
            on: 'key',
            message: `${quote(key)} is not a JSON Schema keyword. Did you mean "${meant}"?`,
            suggestions: [{ title: `Rename to "${meant}"`, edits: [rename([...path, key], meant)] }],
            covers: [[...path, meant]],
          };
        }
      }
    }
  },
};
