import type { Rule } from '../../rule';

export const unservedKind: Rule = {
  id: 'unserved-kind',
  severity: 'error',
  summary: 'The provider must serve this kind of request.',
  applies: ({ kind, provider }) => !provider.kinds.includes(kind),
  *check({ kind, api, provider }) {
    const unconfirmed = provider.unconfirmedKinds?.includes(kind);
    yield {
      path: ['model'],
      on: 'key',
      severity: unconfirmed ? 'hint' : 'error',
      message: `${provider.name} ${unconfirmed ? 'may' : 'does'} not serve ${api.path}.`,
      migration: { to: 'chat' },
    };
  },
};
