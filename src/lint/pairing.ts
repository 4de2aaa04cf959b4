import type { Contents, Item } from '../kinds/api';
import { RESULT_TYPES, continuesStored } from '../kinds/responses';
import type { Profile } from '../providers/profile';
import type { JsonObject } from '../json/value';
import { isObject, objectsIn } from '../json/value';
import type { Kind } from '../kinds/kind';
import { CallMatcher, noPairing, type Pairing } from './call-matcher';

const RESULTS = new Set<unknown>(RESULT_TYPES.values());
const ROLES = new Set<unknown>(['system', 'developer', 'user', 'assistant']);

const READERS: Record<Kind, (items: Item[], matcher: CallMatcher, profile: Profile) => void> = {
  chat: readMessages,
  completion: () => undefined,
  responses: readItems,
};

export function pairingOf(body: JsonObject, { items, callIds }: Contents, profile: Profile): Pairing {
  if (callIds.length === 0) return noPairing();
  const matcher = new CallMatcher();
  READERS[profile.kind](items, matcher, profile);
  return matcher.settle(profile.api.storedInputFields.length > 0 && continuesStored(body));
}

/** In chat, a round is an assistant's calls and the tool messages straight after them. */
function readMessages(items: Item[], matcher: CallMatcher): void {
  for (const entry of items) {
    const { item, path } = entry;
    if (item.role === 'tool') {
      matcher.result(item.tool_call_id, [...path, 'tool_call_id'], entry);
    } else if (!ROLES.has(item.role) || holdsPart(item, 'tool_result')) {
      matcher.mayHideResults = true;
      if (item.tool_calls != null || RESULT_TYPES.has(item.type)) matcher.closeRound({ mayHideCalls: true });
    } else {
      const { tool_calls: calls } = item;
      const unreadable = calls != null && !(Array.isArray(calls) && calls.every(isObject));
      matcher.closeRound({ mayHideCalls: unreadable || holdsPart(item, 'tool_use') });
      if (calls == null) continue;
      for (const [index, call] of objectsIn(calls)) matcher.call(call.id, [...path, 'tool_calls', index, 'id'], entry);
    }
  }
}

/** In Responses an output may come at any time after its call, though some providers allow no message between. */
function readItems(items: Item[], matcher: CallMatcher, profile: Profile): void {
  for (const entry of items) {
    const { item, path } = entry;
    // A search that the server ran itself has no call id.
    if (item.execution === 'server') continue;
    if (RESULT_TYPES.has(item.type)) {
      matcher.call(item.call_id, [...path, 'call_id'], entry, item.async === true);
    } else if (RESULTS.has(item.type)) {
      matcher.result(item.call_id, [...path, 'call_id'], entry);
    } else if (item.tool_calls != null || holdsPart(item, 'tool_use')) {
      matcher.mayHideCalls = true;
    } else if (ROLES.has(item.role) && !holdsPart(item, 'tool_result')) {
      if (profile.requires('adjacent-results')) matcher.closeRound({ mayHideCalls: matcher.mayHideCalls });
    } else if (item.role != null || item.type == null || item.type === 'item_reference') {
      matcher.mayHideCalls = matcher.mayHideResults = true;
    } else if (typeof item.call_id === 'string') {
      // Another kind of call, or a misspelt type.
      matcher.excused.add(item.call_id);
    }
  }
}

const holdsPart = ({ content }: JsonObject, type: string): boolean =>
  Array.isArray(content) && content.some((part) => isObject(part) && part.type === type);
