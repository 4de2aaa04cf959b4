import { set } from '../../../request/edit';
import { isObject } from '../../../request/json';
import type { Rule } from '../../rule';
import { errorAt } from '../support';
import { functionCallsOf } from './turns';

export const toolArguments: Rule = {
  id: 'tool-arguments',
  severity: 'warning',
  summary: "A replayed call's arguments should be a JSON object.",
  kinds: ['chat', 'responses'],
  about: functionCallsOf,
  *check(request) {
    for (const { invocation, invocationPath } of functionCallsOf(request)) {
      const text = invocation.arguments;
      if (typeof text !== 'string' || holdsObject(text)) continue;
      const path = [...invocationPath, 'arguments'];
      yield {
        path,
        message: 'These arguments are not a JSON object, which servers that parse them refuse.',
        severity: errorAt(['ollama'], request.provider),
        fix: text.trim() === '' ? { title: 'Write "{}" for no arguments', edits: [set(path, '{}')] } : undefined,
      };
    }
  },
};

function holdsObject(text: string): boolean {
  try {
    return isObject(JSON.parse(text) ?? {});
  } catch {
    return false;
  }
}
