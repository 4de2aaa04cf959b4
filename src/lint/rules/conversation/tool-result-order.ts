import { insert, Raw, remove } from '../../../json/edit';
import { quote } from '../../../text/wording';
import type { Rule } from '../../rule';

export const toolResultOrder: Rule = {
  id: 'tool-result-order',
  severity: 'error',
  summary: "A tool's result must come straight after its call.",
  on: ['misplacedResults'],
  *check(request) {
    for (const { call, result } of request.misplacedResults) {
      const isEarly = result.entry.index < call.entry.index;
      const { path } = result.entry;
      const destination = [path[0]!, call.entry.index + (isEarly ? 0 : 1)];
      const edits = [remove(path), insert(destination, new Raw(request.parsed.textAt(path)!))];
      yield {
        path: isEarly ? result.idPath : call.idPath,
        message: isEarly
          ? `This result comes before the call ${quote(call.id)} that it answers.`
          : `Another message stands between the call ${quote(call.id)} and its result.`,
        suggestions: [{ title: 'Move the result to follow its call', edits }],
      };
    }
  },
};
