import { DIALECTS } from '../../../providers/dialects';
import { byRenaming, isNeutral, removal } from '../../mends';
import type { Rule } from '../../rule';

const HISTORY_LOST = ', so the model does not see the earlier turns';

const CONSEQUENCES = new Map([
  ['max_completion_tokens', ', so this limit does nothing'],
  ['previous_response_id', HISTORY_LOST],
  ['conversation', HISTORY_LOST],
]);

export const ignoredField: Rule = {
  id: 'ignored-field',
  severity: 'warning',
  summary: 'A field that the provider silently ignores does not do what the file says.',
  *check({ kind, body, provider }) {
    const { ignoredFields, ownNames } = DIALECTS[provider.id];
    for (const field of ignoredFields?.[kind] ?? []) {
      const path = field.split('.');
      if (isNeutral(body, path) || (field === 'top_logprobs' && body.logprobs === true)) continue;
      const ownName = ownNames?.[field];
      const advice = field.startsWith('guided_') ? ' It now takes "structured_outputs".' : '';
      yield {
        path,
        on: 'key',
        message: `${provider.name} ignores "${field}"${CONSEQUENCES.get(field) ?? ''}.${ownName ? ` It takes "${ownName}".` : advice}`,
        ...(ownName ? byRenaming(body, field, ownName) : { suggestions: [removal(body, path)] }),
      };
    }
  },
};
