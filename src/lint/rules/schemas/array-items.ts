import { set } from '../../../request/edit';
import type { Rule } from '../../rule';
import { isOpenAi, OPENAI } from '../support';
import { hasType } from './nodes';
import { misspells } from './keywords';
import { schemasOf } from './schemas';

export const arrayItems: Rule = {
  id: 'array-items',
  severity: 'error',
  summary: 'An array in a tool or output schema must say what its items are.',
  kinds: ['chat', 'responses'],
  providers: [...OPENAI, 'gemini'],
  about: schemasOf,
  *check(request) {
    const { provider } = request;
    for (const { nodes, use, strict } of schemasOf(request)) {
      const isKnown = isOpenAi(provider) && (use === 'parameters' || strict === true);
      for (const { schema, path, parent } of nodes) {
        // An array at the top is schema-root's to report.
        if (!parent && (use === 'parameters' || isOpenAi(provider))) continue;
        if (schema.items !== undefined || !hasType(schema, 'array') || misspells(schema, 'items')) continue;
        const at = [...path, 'items'];
        const isTuple = schema.prefixItems !== undefined;
        yield {
          path: at,
          message: `${provider.name} needs an array to have "items"${isTuple ? tupleAdvice(strict === true) : ''}.`,
          severity: isKnown ? 'error' : 'warning',
          suggestions: isTuple
            ? []
            : [{ title: 'Make it an array of strings', edits: [set(at, { type: 'string' }, 'type')] }],
          explains: isTuple && strict === true ? [[...path, 'prefixItems']] : undefined,
        };
      }
    }
  },
};

const tupleAdvice = (isStrict: boolean): string =>
  isStrict
    ? '. A strict schema has no tuples: use an object with a property for each place'
    : ', even beside "prefixItems"';
