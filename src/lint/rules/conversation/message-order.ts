import type { JsonObject } from '../../../json/value';
import type { Item } from '../../../kinds/api';
import { hasToolCalls } from '../../../kinds/chat';
import type { Requirement } from '../../../providers/requirements';
import type { Rule } from '../../rule';

interface Order {
  requirement: Requirement;
  /** The message that is out of order, if one is. */
  find: (items: Item[], body: JsonObject) => Item | undefined;
  /** Follows "needs". */
  needs: string;
  /** What a provider does that takes this order, where that deserves a hint. */
  does?: string;
}

const isInstruction = (entry?: Item): boolean => entry?.item.role === 'system' || entry?.item.role === 'developer';
const isAnswer = (entry?: Item): boolean => entry?.item.role === 'assistant' && !hasToolCalls(entry.item);
const isFromUser = (entry?: Item): boolean => entry?.item.role === 'user';

const ORDERS: Order[] = [
  {
    requirement: 'system-first',
    find: (items) => items.find((entry, at) => at > 0 && isInstruction(entry) && !isInstruction(items[at - 1])),
    needs: 'system messages to come first. Move this one to the start.',
    does: 'moves this to the start, into one system prompt with any others.',
  },
  {
    requirement: 'single-system-message',
    find: (items) => items.find((entry, at) => at > 0 && isInstruction(entry)),
    needs: 'the system prompt as one message, at the start. Move this text there.',
  },
  {
    requirement: 'has-user-message',
    find: (items, body) => (items.some(isFromUser) || body.previous_response_id != null ? undefined : items[0]),
    needs: 'at least one user message. Add one.',
  },
  {
    requirement: 'alternating-roles',
    find: (items) =>
      items
        .filter((entry) => isFromUser(entry) || isAnswer(entry))
        .find((entry, at) => isFromUser(entry) !== (at % 2 === 0)),
    needs: 'the user and the assistant to take turns, with the user first. Join this message to its neighbour.',
  },
  {
    requirement: 'no-user-after-result',
    find: (items) => items.find((entry, at) => isFromUser(entry) && items[at - 1]?.item.role === 'tool'),
    needs: "an assistant message between a tool's result and the next user message. Add one.",
  },
  {
    requirement: 'no-system-after-answer',
    find: (items) =>
      items.find(
        (entry, at) => at > 0 && isInstruction(entry) && !isInstruction(items[at - 1]) && !isFromUser(items[at - 1]),
      ),
    needs: 'a system message to be at the start or after a user message. Move this one.',
  },
  {
    requirement: 'call-after-user',
    find: (items) =>
      items
        .filter((entry) => !isInstruction(entry))
        .find(({ item }, at, turns) => hasToolCalls(item) && (at === 0 || isAnswer(turns[at - 1]))),
    needs: "a user message or a tool's result straight before a tool call. Add one, or join the assistant's messages.",
  },
  {
    requirement: 'no-two-last-answers',
    find: (items) => (isAnswer(items.at(-2)) && isAnswer(items.at(-1)) ? items.at(-1) : undefined),
    needs: 'the conversation to end with one assistant message at most. Join the last two.',
  },
  {
    requirement: 'ends-with-user',
    find: (items, body) =>
      items.slice(-1).find((last) => isAnswer(last) && !last.item.prefix && !body.continue_final_message),
    needs: "the conversation to end with a user message or a tool's result. Add one, or remove this message.",
  },
];

export const messageOrder: Rule = {
  id: 'message-order',
  severity: 'warning',
  summary: 'Some providers and models do not take messages in any order.',
  on: ['items'],
  applies: (profile) => ORDERS.some(({ requirement }) => profile.requires(requirement)),
  *check({ items, body, provider, profile }) {
    for (const { requirement, find, needs, does } of ORDERS) {
      const entry = profile.requires(requirement) && find(items, body);
      if (!entry) continue;
      const level = profile.levelOf(requirement);
      const who =
        (level !== 'error' && (provider.upstream ?? provider.runsChatTemplates) && profile.modelId) || provider.name;
      const says = (level === 'hint' && does) || `${level === 'error' ? 'needs' : 'may need'} ${needs}`;
      yield { path: [...entry.path, 'role'], message: `${who} ${says}`, requirement };
    }
  },
};
