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
    yield {
      path: ['model'],
      severity: doubtfulKinds?.includes(kind) ? 'warning' : 'error',
      message: served
        ? `${id} serves ${served}, not ${api.path}.`
        : `${id} is for ${purpose}, and does not serve ${api.path}.`,
      migration: to && { to },
    };
  },
};
