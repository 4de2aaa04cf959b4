import type { Profile } from '../providers/profile';

/** Whose rules lint cannot apply to a request. */
export type Unknown = 'server' | 'model';

/** What to do about each, as a sentence. */
export const DECLARING: Record<Unknown, string> = {
  server: 'Add a route to an endpoint with a "provider" in llmreq.json.',
  model: 'Declare it with "like" under "models" in llmreq.json.',
};

/** A model's rules depend on its server, so an unknown server is named first. */
export function unknownOf({ provider, model }: Profile): Unknown | undefined {
  return provider.isUnknown ? 'server' : model ? undefined : 'model';
}
