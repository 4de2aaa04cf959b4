import type { Profile } from '../../providers/profile';
import type { RuleReport } from '../rule';
import type { Violation } from './violations';

/** Whether a violation is an absent or null "model" that the base URL names, or could name if it is not known. */
export function mayBeInUrl({ path, value }: Violation, profile: Profile, baseUrl?: string): boolean {
  if (path.length !== 1 || path[0] !== 'model' || value != null) return false;
  if (baseUrl === undefined) return profile.provider.modelInUrl !== undefined;
  return profile.candidates.some(({ provider }) => provider.modelInUrl?.test(baseUrl));
}

export const noModel = ({ provider }: Profile): RuleReport => ({
  rule: 'missing-field',
  severity: 'warning',
  path: ['model'],
  message: `${provider.name} needs "model", unless the base URL names the deployment. Add it, or route this file to that URL.`,
});
