import { remove, set } from '../../../request/edit';
import type { JsonObject } from '../../../request/json';
import { isEmptyList } from '../../../request/json';
import type { Rule } from '../../rule';
import { errorAt, isOpenAi, VALIDATORS } from '../support';
import { hasToolCalls, turnsOf } from './turns';

export const emptyContent: Rule = {
  id: 'empty-content',
  severity: 'error',
  summary: 'A message needs content, unless it is an assistant message that calls tools.',
  kinds: ['chat', 'responses'],
  *check(request) {
    const { kind, provider } = request;
    for (const { item, path } of turnsOf(request)) {
      const { content, role } = item;
      if (content === '' && role === 'user') {
        yield { path: [...path, 'content'], message: 'This message is empty.', severity: 'hint' };
      } else if (kind === 'responses') {
        continue;
      } else if (content == null && role === 'assistant' && !standsWithoutContent(item)) {
        yield {
          path: [...path, 'content'],
          message: 'An assistant message needs "content", unless it calls a tool.',
          severity: errorAt(VALIDATORS, provider),
          explains: [[...path, 'tool_calls']],
          suggestions: [
            { title: 'Remove the message', edits: [remove(path)] },
            { title: 'Give it empty text', edits: [set([...path, 'content'], '', 'role')] },
          ],
        };
      } else if (isEmptyList(content) && isOpenAi(provider)) {
        const at = [...path, 'content'];
        yield {
          path: at,
          message: `${provider.name} refuses an empty list of parts.`,
          fix: { title: 'Use an empty string', edits: [set(at, '')] },
          explains: [at],
        };
      }
    }
  },
};

const KNOWN_KEYS = new Set(['role', 'content', 'name', 'tool_calls', 'refusal', 'annotations', 'reasoning_content']);

/** Any other member may stand for the content, as `audio` and `function_call` do, or be a misspelling of it. */
function standsWithoutContent(message: JsonObject): boolean {
  if (hasToolCalls(message) || message.refusal) return true;
  if (message.tool_calls != null && !Array.isArray(message.tool_calls)) return true;
  return Object.keys(message).some((key) => !KNOWN_KEYS.has(key) && message[key] !== null);
}
