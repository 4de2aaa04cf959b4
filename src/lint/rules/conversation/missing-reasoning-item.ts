import { remove } from '../../../request/edit';
import { asString } from '../../../request/json';
import { reasons } from '../../effort';
import type { Rule } from '../../rule';
import { isOpenAi } from '../support';
import { continuesStored, turnsOf } from './turns';

export const missingReasoningItem: Rule = {
  id: 'missing-reasoning-item',
  severity: 'warning',
  summary: 'A replayed call that keeps its server id needs the reasoning item that led to it.',
  kinds: ['responses'],
  *check(request) {
    const { body, provider } = request;
    if (!isOpenAi(provider) || body.store === false || continuesStored(body) || reasons(request) !== true) return;

    // A model need not reason before each of its calls, so only a turn with no reasoning at all is suspect.
    let isCovered = false;
    for (const { item, path } of turnsOf(request)) {
      if (item.role === 'user') isCovered = false;
      else if (item.type === 'reasoning' || item.type === 'item_reference') isCovered = true;
      if (isCovered || !/^(fc|ws|ctc)_/.test(asString(item.id) ?? '') || !asString(item.type)?.endsWith('_call'))
        continue;
      isCovered = true;
      const at = [...path, 'id'];
      yield {
        path: at,
        message: 'If the model reasoned before this call, OpenAI refuses its id without that reasoning item (rs_...).',
        suggestions: item.type === 'web_search_call' ? [] : [{ title: 'Remove the id', edits: [remove(at)] }],
      };
    }
  },
};
