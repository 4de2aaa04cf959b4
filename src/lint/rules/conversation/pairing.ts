import { isObject, objectsIn, type JsonObject } from '../../../request/json';
import type { Request } from '../../rule';
import { oncePerRequest } from '../support';
import { Ledger, type Pairing } from './ledger';
import { continuesStored, RESULT_TYPES, turnsOf, type Turn } from './turns';

const RESULTS = new Set<unknown>(RESULT_TYPES.values());
const ROLES = new Set<unknown>(['system', 'developer', 'user', 'assistant']);

export const pairingOf = oncePerRequest((request): Pairing => {
  const ledger = new Ledger();
  if (request.kind === 'chat') readMessages(turnsOf(request), ledger);
  else readItems(request, ledger);
  return ledger.settle(request.kind === 'responses' && continuesStored(request.body));
});

/** In chat, a round is an assistant's calls and the tool messages straight after them. */
function readMessages(turns: Turn[], ledger: Ledger): void {
  for (const turn of turns) {
    const { item, path } = turn;
    if (item.role === 'tool') {
      ledger.result(item.tool_call_id, [...path, 'tool_call_id'], turn);
    } else if (!ROLES.has(item.role) || holdsPart(item, 'tool_result')) {
      ledger.mayHideResults = true;
      if (item.tool_calls != null || RESULT_TYPES.has(item.type)) ledger.closeRound({ mayHideCalls: true });
    } else {
      const { tool_calls: calls } = item;
      const unreadable = calls != null && !(Array.isArray(calls) && calls.every(isObject));
      ledger.closeRound({ mayHideCalls: unreadable || holdsPart(item, 'tool_use') });
      if (calls == null) continue;
      for (const [index, call] of objectsIn(calls)) ledger.call(call.id, [...path, 'tool_calls', index, 'id'], turn);
    }
  }
}

/** In Responses an output may come at any time after its call, save that DeepSeek allows no message between. */
function readItems(request: Request, ledger: Ledger): void {
  for (const turn of turnsOf(request)) {
    const { item, path } = turn;
    // A search that the server ran itself has no call id.
    if (item.execution === 'server') continue;
    if (RESULT_TYPES.has(item.type)) {
      ledger.call(item.call_id, [...path, 'call_id'], turn, item.async === true);
    } else if (RESULTS.has(item.type)) {
      ledger.result(item.call_id, [...path, 'call_id'], turn);
    } else if (item.tool_calls != null || holdsPart(item, 'tool_use')) {
      ledger.mayHideCalls = true;
    } else if (ROLES.has(item.role) && !holdsPart(item, 'tool_result')) {
      if (request.provider.id === 'deepseek') ledger.closeRound({ mayHideCalls: ledger.mayHideCalls });
    } else if (item.role != null || item.type == null || item.type === 'item_reference') {
      ledger.mayHideCalls = ledger.mayHideResults = true;
    } else if (typeof item.call_id === 'string') {
      // Another kind of call, or a misspelt type.
      ledger.excused.add(item.call_id);
    }
  }
}

const holdsPart = ({ content }: JsonObject, type: string): boolean =>
  Array.isArray(content) && content.some((part) => isObject(part) && part.type === type);
