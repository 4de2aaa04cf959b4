import { DIALECTS, ownersOf } from '../../../providers/dialects';
import { PROVIDERS } from '../../../providers/providers';
import { move } from '../../../request/edit';
import { isObject } from '../../../request/json';
import { removal } from '../../mends';
import type { Rule } from '../../rule';

/** Someone's extras that are also OpenAI's own in some kind, or an SDK's. The rules on a body's shape judge those. */
const NOT_FOREIGN = ['reasoning', 'response_format', 'echo', 'extra_body'];

const OUTCOMES = { refused: 'refuses', ignored: 'ignores', unconfirmed: 'is not known to take' };

export const foreignField: Rule = {
  id: 'foreign-field',
  severity: 'error',
  summary: "One provider's additions to the API do not work at another.",
  *check({ kind, body, provider }) {
    if (provider.id === 'generic') return;
    const { extraFields, unknownFields } = DIALECTS[provider.id];
    for (const field of Object.keys(body)) {
      if (NOT_FOREIGN.includes(field) || extraFields[kind]?.includes(field)) continue;
      const owners = ownersOf(field);
      if (owners.length === 0) continue;

      const path = [field];
      const own = owners.includes(provider.id);
      const whose = own
        ? ' in this kind of request'
        : `, which is for ${owners.map((id) => PROVIDERS[id].name).join(', ')}`;
      const nesting = own && extraFields[kind]?.includes('extra_params') && isObject(body.extra_params ?? {});
      yield {
        path,
        on: 'key',
        severity: unknownFields === 'refused' ? 'error' : 'warning',
        message: `${provider.name} ${OUTCOMES[unknownFields]} "${field}"${whose}.`,
        suggestions: [
          nesting
            ? { title: `Move "${field}" into "extra_params"`, edits: [move(path, ['extra_params', field])] }
            : removal(body, path),
        ],
        explains: [path],
      };
    }
  },
};
