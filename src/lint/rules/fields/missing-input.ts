import { valueAt } from '../../../request/json';
import { isNeutral } from '../../mends';
import type { Rule } from '../../rule';
import { errorAt, heeds } from '../support';

export const missingInput: Rule = {
  id: 'missing-input',
  severity: 'error',
  summary: 'A request needs something to answer.',
  kinds: ['completion', 'responses'],
  *check(request) {
    const { kind, body, provider } = request;
    // Input under another kind's name is a mistake of shape.
    if (body.messages != null || body[kind === 'completion' ? 'input' : 'prompt'] != null) return;

    if (kind === 'completion') {
      // The schema reports a prompt that is absent.
      if (body.prompt !== null) return;
      const severity = errorAt(['deepseek'], request.provider);
      const outcome = severity === 'error' ? 'and DeepSeek requires one' : 'so the model writes from nothing';
      yield { path: ['prompt'], severity, message: `The prompt is null, ${outcome}.` };
      return;
    }

    if (!isNeutral(body, ['input']) && body.input !== '') return;
    if (heeds(request, 'previous_response_id') || heeds(request, 'conversation')) return;
    if (provider.id !== 'openai' && body.instructions != null) return;
    if (valueAt(body, ['prompt_cache_options', 'prewarm']) === true) return;
    yield {
      path: ['input'],
      severity: body.input === '' ? 'warning' : errorAt(['openai', 'deepseek'], request.provider),
      message: 'The request has no "input", and no stored response or conversation to go on from.',
    };
  },
};
