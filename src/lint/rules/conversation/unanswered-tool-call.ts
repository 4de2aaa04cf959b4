import { insert, type WrittenObject } from '../../../request/edit';
import type { Rule } from '../../rule';
import { errorAt, quote, VALIDATORS } from '../support';
import type { End } from './ledger';
import { pairingOf } from './pairing';
import { RESULT_TYPES } from './turns';

export const unansweredToolCall: Rule = {
  id: 'unanswered-tool-call',
  severity: 'error',
  summary: 'Every tool call in the conversation needs its result.',
  kinds: ['chat', 'responses'],
  *check(request) {
    for (const call of pairingOf(request).unanswered) {
      const { item, index, path } = call.turn;
      const needed = request.kind === 'chat' ? '"tool" message' : `"${RESULT_TYPES.get(item.type)}" item`;
      const result = request.kind === 'chat' ? toolMessage(call) : outputItem(call);
      yield {
        path: call.idPath,
        message: `The call ${quote(call.id)} has no result. Add a ${needed} with this id after it.`,
        severity: errorAt(VALIDATORS, request.provider),
        suggestions: result && [{ title: 'Add a result to fill in', edits: [insert([path[0]!, index + 1], result)] }],
      };
    }
  },
};

const toolMessage = ({ id }: End): WrittenObject => ({ role: 'tool', tool_call_id: id, content: '' });

function outputItem({ id, turn }: End): WrittenObject | undefined {
  const takesText = turn.item.type === 'function_call' || turn.item.type === 'custom_tool_call';
  return takesText ? { type: RESULT_TYPES.get(turn.item.type), call_id: id, output: '' } : undefined;
}
