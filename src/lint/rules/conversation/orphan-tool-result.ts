import { RESULT_TYPES } from '../../../kinds/responses';
import { remove, set } from '../../../json/edit';
import type { Path } from '../../../json/value';
import { quote } from '../../../text/wording';
import type { Request, Rule } from '../../rule';

export const orphanToolResult: Rule = {
  id: 'orphan-tool-result',
  severity: 'error',
  summary: "A tool's result must answer a call that comes before it.",
  on: ['orphanResults', 'mistypedResults'],
  *check(request) {
    const lacking = callsLacking(request);
    for (const { result, meant } of request.orphanResults) {
      const problem = `No tool call with the id ${quote(result.id)} comes before this result.`;
      const advice = meant
        ? `Did you mean ${quote(meant.id)}, which still needs a result?`
        : 'Add the call before it, or remove it.';
      yield {
        path: result.idPath,
        message: `${problem} ${advice}`,
        lacks: lacking.get(result.entry.index),
        suggestions: [
          meant
            ? { title: `Use ${quote(meant.id)}`, edits: [set(result.idPath, meant.id)] }
            : { title: 'Remove this result', edits: [remove(result.entry.path)] },
        ],
      };
    }
    for (const { call, result } of request.mistypedResults) {
      // A function's output has been taken for a search.
      if (call.entry.item.type === 'tool_search_call') continue;
      const type = RESULT_TYPES.get(call.entry.item.type)!;
      const path = [...result.entry.path, 'type'];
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

/** For each tool message, where its call would be if the assistant's message before it had "tool_calls". */
function callsLacking({ items }: Request): Map<number, Path[]> {
  const lacking = new Map<number, Path[]>();
  let places: Path[] = [];
  for (const { item, index, path } of items) {
    if (item.role === 'tool') lacking.set(index, places);
    else places = item.role === 'assistant' && item.tool_calls === undefined ? [[...path, 'tool_calls']] : [];
  }
  return lacking;
}
