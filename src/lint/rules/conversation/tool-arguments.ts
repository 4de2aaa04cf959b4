import { set } from '../../../request/edit';
import type { Rule } from '../../rule';
import { errorAt } from '../support';
import { functionCallsOf } from './turns';

export const toolArguments: Rule = {
  id: 'tool-arguments',
  severity: 'warning',
  summary: "A replayed call's arguments should be valid JSON.",
  kinds: ['chat', 'responses'],
  *check(request) {
    for (const { invocation, invocationPath } of functionCallsOf(request)) {
      const text = invocation.arguments;
      if (typeof text !== 'string' || isJson(text)) continue;
      const path = [...invocationPath, 'arguments'];
      yield {
        path,
        message: 'These arguments are not valid JSON, which servers that parse them refuse.',
        severity: errorAt(['ollama'], request.provider),
        fix: text.trim() === '' ? { title: 'Write "{}" for no arguments', edits: [set(path, '{}')] } : undefined,
      };
    }
  },
};

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
