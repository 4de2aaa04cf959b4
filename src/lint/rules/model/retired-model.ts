import { isRetired, type Model } from '../../../providers/models';
import { refit } from '../../refit';
import type { Report, Request, Rule } from '../../rule';

export const retiredModel: Rule = {
  id: 'retired-model',
  severity: 'error',
  summary: 'The model must not have shut down, or be about to.',
  *check(request) {
    const { model, today } = request;
    if (!model?.shutdown) return;
    const retired = isRetired(model, today);
    const state = !retired ? 'shuts down' : model.lingers ? 'officially ended' : 'shut down';
    const { message, suggestions } = wayOut(request, model);
    yield {
      path: ['model'],
      severity: retired && !model.lingers ? 'error' : 'warning',
      message: `${model.id} ${state} on ${model.shutdown}.${message}`,
      suggestions,
    };
  },
};

function wayOut(request: Request, model: Model): Pick<Report, 'message' | 'suggestions'> {
  const id = successorOf(request, model);
  if (id === undefined) return { message: '' };
  const { edits, needsKind } = refit(request, id);
  if (needsKind) {
    return {
      message: ` Its successor needs another kind of request: "llmreq migrate --to ${needsKind} --model ${id}".`,
    };
  }
  const dropped = edits.filter(({ op }) => op === 'remove').map(({ path }) => `"${path.join('.')}"`);
  const title = `Switch to ${id}${dropped.length > 0 ? `, without ${dropped.join(', ')}` : ''}`;
  return { message: ` Its successor is ${id}.`, suggestions: [{ title, edits }] };
}

/** The first in the line of successors that is still in service. */
function successorOf({ findModel, today }: Request, model: Model): string | undefined {
  const passed = new Set([model.id]);
  for (let id = model.successor; id !== undefined && !passed.has(id);) {
    const next = findModel(id);
    if (!next || !isRetired(next, today)) return id;
    passed.add(id);
    id = next.successor;
  }
  return undefined;
}
