import { DIALECTS } from '../../../providers/dialects';
import { valueAt } from '../../../request/json';
import { byRemoval, byRenaming, removal } from '../../mends';
import type { Rule } from '../../rule';

/** The last event of a Responses stream holds the usage unasked. */
const USAGE_OPTION = 'stream_options.include_usage';

export const refusedField: Rule = {
  id: 'refused-field',
  severity: 'error',
  summary: 'A request must leave out the fields of the API that its provider refuses.',
  *check({ kind, body, provider }) {
    const { refusedFields, ownNames } = DIALECTS[provider.id];
    const refused = refusedFields?.[kind] ?? [];
    for (const field of refused) {
      const path = field.split('.');
      // Removing `logprobs` takes `top_logprobs` along.
      if (valueAt(body, path) == null || (field === 'top_logprobs' && body.logprobs != null)) continue;
      const report = { path, on: 'key' as const, explains: [path] };
      const message = `${provider.name} refuses "${field}"`;
      const ownName = ownNames?.[field];
      if (ownName) {
        yield { ...report, message: `${message}; it takes "${ownName}".`, ...byRenaming(body, field, ownName) };
      } else if (field === USAGE_OPTION) {
        yield { ...report, message: `${message} here; usage comes with the last event.`, fix: removal(body, path) };
      } else {
        yield { ...report, message: `${message}.`, ...byRemoval(body, path) };
      }
    }
  },
};
