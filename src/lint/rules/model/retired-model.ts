import { isRetired, type Model } from '../../../providers/models';
import type { Edit } from '../../../request/edit';
import { quoted } from '../../mends';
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
  const title = [`Switch to ${id}`, ...edits.flatMap(sideEffectOf)].join(', ');
  return { message: ` Its successor is ${id}.`, suggestions: [{ title, edits }] };
}

/** A quick fix has only its title to tell what else it changes. */
function sideEffectOf(edit: Edit): string[] {
  if (edit.op === 'remove') return [`remove ${quoted(edit.path)}`];
  return edit.op === 'set' && edit.path[0] !== 'model'
    ? [`set ${quoted(edit.path)} to ${JSON.stringify(edit.value)}`]
    : [];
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
