import { set } from '../../../request/edit';
import { previewEdit } from '../../../request/preview';
import { setting } from '../../mends';
import type { Rule } from '../../rule';
import { OPENAI } from '../support';
import { formatOf } from './schemas';
import { strictKeyword } from './strict-keyword';
import { strictObject } from './strict-object';
import { strictRef } from './strict-ref';
import { strictRequired } from './strict-required';
import { strictType } from './strict-type';

const STRICT_RULES = [strictObject, strictRequired, strictKeyword, strictType, strictRef];

export const implicitStrict: Rule = {
  id: 'implicit-strict',
  severity: 'warning',
  summary: 'A Responses format that is not fit to be strict should say "strict": false.',
  kinds: ['responses'],
  providers: OPENAI,
  *check(request) {
    const output = formatOf(request);
    if (!output || output.format.strict !== undefined) return;
    const strict = [...output.path, 'strict'];
    const asStrict = { ...request, body: previewEdit(request.body, set(strict, true)) };
    for (const rule of STRICT_RULES) {
      for (const { path, on, message, severity = rule.severity } of rule.check(asStrict)) {
        if (path[0] !== 'text' || severity !== 'error') continue;
        yield {
          path,
          on,
          message: `Responses is reported to hold a format to be strict unless it has "strict": false. ${message}`,
          suggestions: [setting(strict, false, 'name'), setting(strict, true, 'name')],
        };
        return;
      }
    }
  },
};
