import { remove, set } from '../../../json/edit';
import type { Rule } from '../../rule';
import { isPlainName, toPlainName } from './names';

const LONGEST = 64;

export const messageName: Rule = {
  id: 'message-name',
  severity: 'warning',
  summary: "A message's name must be one that the provider takes.",
  kinds: ['chat'],
  on: ['items'],
  *check({ items, provider }) {
    for (const { item, path } of items) {
      const { name, role } = item;
      // On a result, the name is the function's.
      if (typeof name !== 'string' || role === 'tool' || role === 'function') continue;
      if (isPlainName(name) && name.length <= LONGEST) continue;

      const at = [...path, 'name'];
      const removal = { title: 'Remove "name"', edits: [remove(at)] };
      const plain = toPlainName(name, LONGEST);
      yield {
        path: at,
        message: `${provider.name} may refuse this name. Keep to 1 to ${LONGEST} letters, digits, "_" and "-".`,
        suggestions: plain ? [{ title: `Use "${plain}"`, edits: [set(at, plain)] }, removal] : [removal],
      };
    }
  },
};
