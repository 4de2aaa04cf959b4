import { insert, Raw, remove } from '../../../request/edit';
import type { Rule } from '../../rule';
import { errorAt, quote, VALIDATORS } from '../support';
import { pairingOf } from './pairing';

export const toolResultOrder: Rule = {
  id: 'tool-result-order',
  severity: 'error',
  summary: "A tool's result must come straight after its call.",
  kinds: ['chat', 'responses'],
  *check(request) {
    for (const { call, result } of pairingOf(request).misplaced) {
      const isEarly = result.turn.index < call.turn.index;
      const { path } = result.turn;
      const destination = [path[0]!, call.turn.index + (isEarly ? 0 : 1)];
      const edits = [remove(path), insert(destination, new Raw(request.parsed.textAt(path)!))];
      yield {
        path: isEarly ? result.idPath : call.idPath,
        message: isEarly
          ? `This result comes before the call ${quote(call.id)} that it answers.`
          : `Another message stands between the call ${quote(call.id)} and its result.`,
        severity: errorAt(VALIDATORS, request.provider),
        suggestions: [{ title: 'Move the result to follow its call', edits }],
      };
    }
  },
};
