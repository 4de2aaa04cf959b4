import { RESULT_TYPES } from '../../../kinds/responses';
import { insert } from '../../../json/edit';
import { quote } from '../../../text/wording';
import type { Rule } from '../../rule';

export const unansweredToolCall: Rule = {
  id: 'unanswered-tool-call',
  severity: 'error',
  summary: 'Every tool call in the conversation needs its result.',
  on: ['unansweredCalls'],
  *check(request) {
    for (const call of request.unansweredCalls) {
      const { item, index, path } = call.entry;
      const needed = RESULT_TYPES.has(item.type) ? `"${RESULT_TYPES.get(item.type)}" item` : '"tool" message';
      const result = request.api.resultFor(item, call.id, '');
      yield {
        path: call.idPath,
        message: `The call ${quote(call.id)} has no result. Add a ${needed} with this id after it.`,
        suggestions: result && [{ title: 'Add a result to fill in', edits: [insert([path[0]!, index + 1], result)] }],
      };
    }
  },
};
