import { remove } from '../../../request/edit';
import type { Report, Request, Rule } from '../../rule';
import { errorAt, isOpenAi, quote } from '../support';
import type { End } from './ledger';
import { pairingOf } from './pairing';
import { turnsOf } from './turns';

export const duplicateId: Rule = {
  id: 'duplicate-id',
  severity: 'error',
  summary: 'Tool calls, their results and Responses items each need an id of their own.',
  kinds: ['chat', 'responses'],
  *check(request) {
    const repeatedItems = request.kind === 'responses' && isOpenAi(request.provider) ? findItems(request) : [];
    yield* repeatedItems;

    // An item that was pasted twice repeats its call id as well.
    const reported = new Set(repeatedItems.map(({ path }) => path[1]));
    const isNews = ({ turn }: End): boolean => !reported.has(turn.index);
    const { repeatedCalls, repeatedResults } = pairingOf(request);
    const severity = errorAt(['deepseek'], request.provider);
    for (const { id, idPath } of repeatedCalls.filter(isNews)) {
      const message = `An earlier call also has the id ${quote(id)}, so their results cannot be told apart.`;
      yield { path: idPath, message, severity };
    }
    for (const { id, idPath, turn } of repeatedResults.filter(isNews)) {
      const suggestions = [{ title: 'Remove this result', edits: [remove(turn.path)] }];
      yield { path: idPath, message: `The call ${quote(id)} already has a result.`, severity, suggestions };
    }
  },
};

function findItems(request: Request): Report[] {
  const seen = new Set<string>();
  const reports: Report[] = [];
  for (const { item, path } of turnsOf(request)) {
    // The "id" of this one type is the id of the call that it answers.
    if (typeof item.id !== 'string' || item.type === 'local_shell_call_output') continue;
    if (seen.has(item.id)) {
      reports.push({
        path: [...path, 'id'],
        message: `An earlier item also has the id ${quote(item.id)}.`,
        suggestions: [{ title: 'Remove this item', edits: [remove(path)] }],
      });
    }
    seen.add(item.id);
  }
  return reports;
}
