import { APIS } from '../../../kinds';
import type { Rule } from '../../rule';

export const wrongEndpoint: Rule = {
  id: 'wrong-endpoint',
  severity: 'error',
  summary: 'The model must serve this kind of request.',
  applies: ({ model, kind }) => model && !model.kinds.includes(kind),
  *check({ kind, api, model }) {
    const { id, kinds, doubtfulKinds } = model!;
    const to = kinds.find((other) => APIS[other].takesMessages);
    yield {
      path: ['model'],
      severity: doubtfulKinds?.includes(kind) ? 'warning' : 'error',
      message: `${id} serves ${kinds.map((other) => APIS[other].path).join(' and ')}, not ${api.path}.`,
      migration: to && { to },
    };
  },
};
