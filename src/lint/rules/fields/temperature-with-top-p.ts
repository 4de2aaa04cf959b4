import { reasons } from '../../effort';
import { isNeutral, removal } from '../../mends';
import type { Rule } from '../../rule';

export const temperatureWithTopP: Rule = {
  id: 'temperature-with-top-p',
  severity: 'hint',
  summary: 'Change the temperature or top_p, rather than both.',
  *check(request) {
    const { body } = request;
    // While a model reasons, other rules say what becomes of each.
    if (isNeutral(body, ['temperature']) || isNeutral(body, ['top_p']) || reasons(request)) return;
    yield {
      path: ['top_p'],
      on: 'key',
      message: '"temperature" and "top_p" both narrow the choice of tokens, and are hard to tune together.',
      suggestions: [removal(body, ['top_p']), removal(body, ['temperature'])],
    };
  },
};
