import { set } from '../../../json/edit';
import { tryParse } from '../../../json/parse';
import { isObject } from '../../../json/value';
import { isTaken } from '../../request';
import type { Rule } from '../../rule';

export const toolArguments: Rule = {
  id: 'tool-arguments',
  severity: 'warning',
  summary: "A replayed call's arguments should be a JSON object.",
  on: ['calls'],
  *check(request) {
    for (const { call, path: callPath } of request.calls) {
      const text = call.arguments;
      if (typeof text !== 'string' || holdsObject(text)) continue;
      const path = [...callPath, 'arguments'];
      if (isTaken(request, path)) continue;
      yield {
        path,
        message: 'These arguments are not a JSON object, which servers that parse them refuse.',
        fix: text.trim() === '' ? { title: 'Write "{}" for no arguments', edits: [set(path, '{}')] } : undefined,
      };
    }
  },
};

function holdsObject(text: string): boolean {
  const value = tryParse(text);
  return value === null || isObject(value);
}
