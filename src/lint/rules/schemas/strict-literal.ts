import { asArray, type Json } from '../../../request/json';
import type { Rule } from '../../rule';
import { isOpenAi } from '../support';
import { strictSchemasOf } from './schemas';

export const strictLiteral: Rule = {
  id: 'strict-literal',
  severity: 'error',
  summary: 'In a strict schema, an enum or const string cannot hold a double quote or a line break.',
  kinds: ['chat', 'responses'],
  *check(request) {
    if (!isOpenAi(request.provider)) return;
    const message = 'A fixed string in a strict schema cannot hold a double quote or a line break.';
    for (const { nodes } of strictSchemasOf(request)) {
      for (const { schema, path } of nodes) {
        if (isRefused(schema.const)) yield { path: [...path, 'const'], message };
        if (schema.enum === undefined) continue;
        for (const [index, value] of asArray(schema.enum).entries()) {
          if (isRefused(value)) yield { path: [...path, 'enum', index], message };
        }
      }
    }
  },
};

const isRefused = (value: Json | undefined): boolean => typeof value === 'string' && /["\n]/.test(value);
