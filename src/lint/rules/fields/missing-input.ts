import { valueAt } from '../../../request/json';
import { isNeutral } from '../../mends';
import type { Rule } from '../../rule';
import { errorAt, heeds } from './severity';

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
      if (!isNeutral(body, ['prompt'])) return;
      const severity = errorAt(request, 'deepseek');
      const outcome = severity === 'error' ? 'which DeepSeek requires' : 'so the model writes from nothing';
      return yield { path: ['prompt'], severity, message: `The request has no "prompt", ${outcome}.` };
    }

    if (!isNeutral(body, ['input']) && body.input !== '') return;
    if (heeds(request, 'previous_response_id') || heeds(request, 'conversation')) return;
    if (provider.id !== 'openai' && body.instructions != null) return;
    if (valueAt(body, ['prompt_cache_options', 'prewarm']) === true) return;
    yield {
      path: ['input'],
      severity: body.input === '' ? 'warning' : errorAt(request, 'openai', 'deepseek'),
      message: 'The request has no "input", and no stored response or conversation to go on from.',
    };
  },
};
