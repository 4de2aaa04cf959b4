import { APIS } from '../../../kinds';
import type { Rule } from '../../rule';

export const wrongEndpoint: Rule = {
  id: 'wrong-endpoint',
  severity: 'error',
  summary: 'The model must serve this kind of request.',
  applies: ({ model, kind }) => model && !model.kinds.includes(kind),
  restsOn: 'kinds',
  *check({ kind, api, model, provider }) {
    const { id, doubtfulKinds, purpose = 'another API' } = model!;
    const kinds = model!.kinds.filter((other) => provider.kinds.includes(other));
    const served = kinds.map((other) => APIS[other].path).join(' and ');
    const to = kinds.find((other) => APIS[other].takesMessages);
    const problem = served
      ? `${id} works with ${served}, not with ${api.path}.`
      : `${id} is for ${purpose}, and does not work with ${api.path}.`;
    yield {
      path: ['model'],
      severity: doubtfulKinds?.includes(kind) ? 'warning' : 'error',
      message: to ? problem : `${problem} Choose another model.`,
      migration: to && { to },
    };
  },
};
