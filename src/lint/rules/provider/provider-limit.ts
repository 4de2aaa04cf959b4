import { DIALECTS, type Limit } from '../../../providers/dialects';
import type { Json } from '../../../request/json';
import { grouped } from '../../../request/wording';
import { setting } from '../../mends';
import type { Report, Rule } from '../../rule';
import { codePoints } from '../support';
import { oversizedMessages } from './message-size';

export const providerLimit: Rule = {
  id: 'provider-limit',
  severity: 'error',
  summary: "Numbers and lengths must be within the provider's limits.",
  *check(request) {
    const { kind, body, provider } = request;
    yield* oversizedMessages(request);
    for (const limit of DIALECTS[provider.id].limits ?? []) {
      if (limit.kinds && !limit.kinds.includes(kind)) continue;
      const report = breach(limit, body[limit.field], provider.name);
      if (report) yield { path: [limit.field], severity: limit.beyond ? 'warning' : 'error', ...report };
    }
  },
};

function breach(limit: Limit, value: Json | undefined, name: string): Omit<Report, 'path'> | undefined {
  const { field, max = Infinity, above = -Infinity, beyond, of } = limit;
  const takes = `${name} ${beyond === 'doubtful' ? 'is known to take' : 'takes'}`;
  if (of) {
    const length = lengthOf(value, of, max);
    if (length <= max) return undefined;
    return { message: `${takes} at most ${grouped(max)} ${of} in "${field}", and this has ${grouped(length)}.` };
  }
  if (typeof value !== 'number') return undefined;
  if (value <= above) return { message: `${takes} only a "${field}" above ${above}.` };
  if (value <= max) return undefined;
  return {
    message:
      beyond === 'clamped' ? `${name} lowers "${field}" to ${max}.` : `${takes} no "${field}" above ${grouped(max)}.`,
    suggestions: [setting([field], max)],
  };
}

function lengthOf(value: Json | undefined, unit: Limit['of'], max: number): number {
  if (unit === 'items') return Array.isArray(value) ? value.length : 0;
  if (typeof value !== 'string') return 0;
  return value.length <= max ? value.length : codePoints(value);
}
