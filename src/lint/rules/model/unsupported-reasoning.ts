import { asArray, valueAt } from '../../../request/json';
import { nearest } from '../../../request/nearest';
import { eitherOf } from '../../../request/wording';
import { effortPath, effortsOf, nearestEffort, writtenEffort } from '../../effort';
import { isNeutral, removal, setting } from '../../mends';
import type { Report, Request, Rule } from '../../rule';
import { quote } from '../support';

/** DeepSeek takes these too, each as another name for one of its own efforts. */
const DEEPSEEK_ALIASES = new Map([
  ['minimal', 'low'],
  ['medium', 'high'],
  ['xhigh', 'high'],
  ['ultra', 'max'],
]);

export const unsupportedReasoning: Rule = {
  id: 'unsupported-reasoning',
  severity: 'error',
  summary: 'The reasoning effort must be one that the model takes.',
  kinds: ['chat', 'responses'],
  *check(request) {
    const { kind, model } = request;
    const efforts = effortsOf(request);
    if (!model || !efforts) return;
    if (efforts.length === 0) {
      yield* withoutReasoning(request, model.id);
      return;
    }

    const effort = writtenEffort(request);
    if (effort === undefined || efforts.some((one) => one === effort)) return;
    const path = effortPath(kind);
    const alias = model.vendor === 'deepseek' && DEEPSEEK_ALIASES.get(effort);
    if (alias) {
      const message = `DeepSeek reads the effort "${effort}" as "${alias}".`;
      yield { path, severity: 'hint', message, suggestions: [setting(path, alias)] };
      return;
    }

    const meant = nearestEffort(effort, efforts) ?? nearest(effort, efforts);
    const message = model.efforts?.some((one) => one === effort)
      ? `${model.id} takes the effort "${effort}" only in a Responses request.`
      : `${model.id} takes the effort ${eitherOf(efforts)}, not ${quote(effort)}.`;
    yield { path, message, suggestions: meant === undefined ? [] : [setting(path, meant)] };
  },
};

function* withoutReasoning(request: Request, id: string): Iterable<Report> {
  const { kind, body } = request;
  const effort = writtenEffort(request);
  const field = kind === 'chat' ? ['reasoning_effort'] : ['reasoning'];
  const mend = removal(body, field);
  if (effort !== undefined) {
    const path = effortPath(kind);
    const message = `${id} does not reason, and refuses an effort.`;
    yield { path, on: 'key', message, ...(effort === 'none' ? { fix: mend } : { suggestions: [mend] }) };
  } else if (kind === 'responses' && !isNeutral(body, ['reasoning', 'summary'])) {
    const message = `${id} does not reason, so there is nothing to summarize.`;
    yield { path: ['reasoning', 'summary'], on: 'key', severity: 'warning', message, suggestions: [mend] };
  }

  const index = asArray(valueAt(body, ['include'])).indexOf('reasoning.encrypted_content');
  if (kind !== 'responses' || index < 0) return;
  const path = ['include', index];
  yield {
    path,
    severity: 'warning',
    message: `${id} does not reason, and a request for its encrypted reasoning has been refused.`,
    fix: { ...removal(body, path), title: 'Remove "reasoning.encrypted_content"' },
  };
}
