import { remove, set } from '../../../request/edit';
import type { Rule } from '../../rule';
import { errorAt, quote, VALIDATORS } from '../support';
import { pairingOf } from './pairing';
import { RESULT_TYPES } from './turns';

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
        severity: errorAt(VALIDATORS, request.provider),
        suggestions: [
          meant
            ? { title: `Use ${quote(meant.id)}`, edits: [set(result.idPath, meant.id)] }
            : { title: 'Remove this result', edits: [remove(result.turn.path)] },
        ],
      };
    }
    for (const { call, result } of pairingOf(request).mistyped) {
      // OpenAI has been seen to take a function's output for a search.
      if (call.turn.item.type === 'tool_search_call') continue;
      const type = RESULT_TYPES.get(call.turn.item.type)!;
      const path = [...result.turn.path, 'type'];
      const suggestions = [{ title: `Use "${type}"`, edits: [set(path, type)] }];
      yield {
        path,
        message: `The call ${quote(call.id)} is answered by a "${type}".`,
        severity: 'warning',
        suggestions,
      };
    }
  },
};
