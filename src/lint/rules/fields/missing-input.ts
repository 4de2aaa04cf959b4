import { valueAt } from '../../../json/value';
import type { Kind } from '../../../kinds/kind';
import { isNeutral } from '../../fixes';
import { uses } from '../../request';
import type { Report, Request, Rule } from '../../rule';

const CHECKS: Record<Kind, Rule['check']> = { chat: () => [], completion: nullPrompt, responses: noInput };

export const missingInput: Rule = {
  id: 'missing-input',
  severity: 'error',
  summary: 'A request needs something to answer.',
  // In chat the schema asks for messages.
  kinds: ['completion', 'responses'],
  check: (request) => CHECKS[request.kind](request),
};

function* nullPrompt({ body }: Request): Iterable<Report> {
  const message = 'The prompt is null, so the model has nothing to continue.';
  if (body.prompt === null) yield { path: ['prompt'], requirement: 'completion-prompt', message };
}

function* noInput(request: Request): Iterable<Report> {
  const { api, body, profile } = request;
  if (!isNeutral(body, ['input']) && body.input !== '') return;
  if (api.storedInputFields.some((field) => uses(request, field))) return;
  if (body.instructions != null && !profile.requires('input-beside-instructions')) return;
  if (valueAt(body, ['prompt_cache_options', 'prewarm']) === true) return;
  yield {
    path: ['input'],
    severity: body.input === '' ? 'warning' : undefined,
    message: 'The request has no "input", and no stored response or conversation to continue. Add "input".',
  };
}
