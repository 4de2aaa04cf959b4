import { remove, set } from '../../../request/edit';
import type { Rule } from '../../rule';
import { errorAt, quote } from '../support';
import { CHECK_PAIRS, pairingOf } from './pairing';

export const orphanToolResult: Rule = {
  id: 'orphan-tool-result',
  severity: 'error',
  summary: "A tool's result must answer a call that comes before it.",
  kinds: ['chat', 'responses'],
  *check(request) {
    const where = request.kind === 'chat' ? 'in an assistant message just before this' : 'earlier in "input"';
    for (const { result, meant } of pairingOf(request).orphans) {
      const problem = `No tool call ${where} has the id ${quote(result.id)}.`;
      yield {
        path: result.idPath,
        message: meant ? `${problem} The call ${quote(meant.id)} still needs a result.` : problem,
        severity: errorAt(CHECK_PAIRS, request.provider),
        suggestions: [
          meant
            ? { title: `Use ${quote(meant.id)}`, edits: [set(result.idPath, meant.id)] }
            : { title: 'Remove this result', edits: [remove(result.turn.path)] },
        ],
      };
    }
  },
};
