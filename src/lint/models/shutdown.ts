import { findModel, isRetired, type Model, type Profile, type ProviderId } from '../../providers';
import type { LintOptions } from '../lint';

export type Calendar = Pick<LintOptions, 'today' | 'shutdownWarningDays'>;

const WARNING_DAYS = 90;
/** Some hosts give each model an end date at its launch, and then move it. */
const NOTICE_DAYS = 180;
const DAY_MS = 86_400_000;

/** Whether a shutdown is near enough for a warning, is worth a hint, or is too far off and too doubtful for either. */
export function nearnessOf(shutdown: string, isSure: boolean, calendar: Calendar): 'near' | 'far' | undefined {
  const { today, shutdownWarningDays = WARNING_DAYS } = calendar;
  const days = (Date.parse(shutdown) - Date.parse(today)) / DAY_MS;
  if (days <= shutdownWarningDays) return 'near';
  return isSure || days <= NOTICE_DAYS ? 'far' : undefined;
}

export const shutdownVerb = (model: Model, today: string): string =>
  !isRetired(model, today) ? 'shuts down' : model.lingers ? 'was due to shut down' : 'shut down';

/** A profile, or as much of one as needs no provider to be loaded. */
type Served = Pick<Profile, 'model' | 'overrides'> & { provider: { id: ProviderId } };

/** The first in the line of successors that is still in service. */
export function successorOf({ model, provider, overrides }: Served, today: string): string | undefined {
  const passed = new Set([model?.id]);
  for (let id = model?.successor; id !== undefined && !passed.has(id);) {
    const next = findModel(id, provider.id, overrides);
    if (!next || !isRetired(next, today)) return id;
    passed.add(id);
    id = next.successor;
  }
  return undefined;
}
