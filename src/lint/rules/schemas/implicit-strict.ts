import { setting } from '../../fixes';
import type { Rule } from '../../rule';
import { reportsIfStrict } from './strictness';

export const implicitStrict: Rule = {
  id: 'implicit-strict',
  severity: 'warning',
  summary: 'A Responses format that is not fit to be strict should say "strict": false.',
  kinds: ['responses'],
  on: ['schemas'],
  *check(request) {
    const schema = request.schemas.find(({ use, strict }) => use === 'format' && strict === undefined);
    const refusal = schema && reportsIfStrict(request, schema).find(({ severity }) => severity === 'error');
    if (!refusal) return;
    const strict = schema.path.with(-1, 'strict');
    yield {
      path: refusal.path,
      on: refusal.on,
      message: `${refusal.message} Responses may treat this format as strict, so fix that or set "strict" to false.`,
      suggestions: [setting(strict, false, 'name'), setting(strict, true, 'name')],
    };
  },
};
