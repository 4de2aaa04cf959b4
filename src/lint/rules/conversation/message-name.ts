import { remove, set } from '../../../request/edit';
import type { Rule } from '../../rule';
import { OPENAI } from '../support';
import { isPlainName, toPlainName } from './names';
import { turnsOf } from './turns';

const LONGEST = 64;

export const messageName: Rule = {
  id: 'message-name',
  severity: 'warning',
  summary: "A message's name must be one that the provider takes.",
  kinds: ['chat'],
  providers: [...OPENAI, 'groq'],
  *check(request) {
    const { provider } = request;
    for (const { item, path } of turnsOf(request)) {
      const { name, role } = item;
      // On a result, the name is the function's.
      if (typeof name !== 'string' || role === 'tool' || role === 'function') continue;
      if (provider.id !== 'groq' && isPlainName(name) && name.length <= LONGEST) continue;

      const at = [...path, 'name'];
      const removal = { title: 'Remove "name"', edits: [remove(at)] };
      if (provider.id === 'groq') {
        const message = 'Groq refuses a "name" on a message.';
        yield { path: at, on: 'key', message, severity: 'error', suggestions: [removal] };
        continue;
      }
      const plain = toPlainName(name, LONGEST);
      yield {
        path: at,
        message: `${provider.name} is reported to refuse names like this. Keep to 1 to ${LONGEST} letters, digits, "_" and "-".`,
        suggestions: plain ? [{ title: `Use "${plain}"`, edits: [set(at, plain)] }, removal] : [removal],
      };
    }
  },
};
