import { DIALECTS } from '../../../providers/dialects';
import { API_PATH } from '../../../request/kind';
import type { Rule } from '../../rule';

export const unservedKind: Rule = {
  id: 'unserved-kind',
  severity: 'error',
  summary: 'The provider must serve this kind of request.',
  *check({ kind, provider }) {
    const { kinds, unconfirmedKinds } = DIALECTS[provider.id];
    if (kinds.includes(kind)) return;
    const unconfirmed = unconfirmedKinds?.includes(kind);
    yield {
      path: ['model'],
      on: 'key',
      severity: unconfirmed ? 'hint' : 'error',
      message: `${provider.name} ${unconfirmed ? 'may' : 'does'} not serve ${API_PATH[kind]}. "llmreq migrate --to chat" converts the file.`,
    };
  },
};
