import type { Item } from '../../../kinds/api';
import { hasToolCalls } from '../../../kinds/chat';
import type { Requirement } from '../../../providers/requirements';
import type { Rule } from '../../rule';

interface Order {
  requirement: Requirement;
  /** The message that is out of order, if one is. */
  find: (items: Item[]) => Item | undefined;
  /** Follows the provider's name. */
  says: string;
}

const isInstruction = (entry?: Item): boolean => entry?.item.role === 'system' || entry?.item.role === 'developer';
const isAnswer = (entry?: Item): boolean => entry?.item.role === 'assistant' && !hasToolCalls(entry.item);

const ORDERS: Order[] = [
  {
    requirement: 'system-first',
    find: (items) => items.find((entry, at) => at > 0 && isInstruction(entry) && !isInstruction(items[at - 1])),
    says: 'moves this to the start, into one system prompt with any others.',
  },
  {
    requirement: 'no-two-last-answers',
    find: (items) => (isAnswer(items.at(-2)) && isAnswer(items.at(-1)) ? items.at(-1) : undefined),
    says: 'may refuse a conversation that ends with two assistant messages. Join them.',
  },
];

export const messageOrder: Rule = {
  id: 'message-order',
  severity: 'warning',
  summary: 'Some providers do not take messages in any order.',
  kinds: ['chat'],
  applies: (profile) => ORDERS.some(({ requirement }) => profile.requires(requirement)),
  *check({ items, provider }) {
    for (const { requirement, find, says } of ORDERS) {
      const entry = find(items);
      if (entry) yield { path: [...entry.path, 'role'], message: `${provider.name} ${says}`, requirement };
    }
  },
};
