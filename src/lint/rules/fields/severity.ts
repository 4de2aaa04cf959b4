import { DIALECTS } from '../../../providers/dialects';
import type { ProviderId } from '../../../providers/providers';
import type { Request, Severity } from '../../rule';

/** An error at the providers known to refuse the request. At any other it is still very likely a mistake. */
export function errorAt({ provider }: Request, ...refusers: ProviderId[]): Severity {
  return refusers.includes(provider.id) ? 'error' : 'warning';
}

/** Whether a field is set and means something to the provider. If it means nothing, the provider's rules say so. */
export function heeds({ kind, body, provider }: Request, field: string): boolean {
  const { refusedFields, ignoredFields } = DIALECTS[provider.id];
  return body[field] != null && !refusedFields?.[kind]?.includes(field) && !ignoredFields?.[kind]?.includes(field);
}
