import type { ProviderId } from '../../providers/provider';
import { asObject, type JsonObject } from '../../json/value';
import type { RunResult, ShownRequest, Update } from '../../run/types';

/** All that is known of one run, live or read back from history. It holds no key. */
export interface Trace {
  readonly request: ShownRequest;
  readonly provider: ProviderId;
  /** The endpoint's name, or else its host. */
  readonly place: string;
  readonly updates: Update[];
  readonly raw: string[];
  /** Set where history kept only the start of `raw`. */
  readonly rawCut?: boolean;
  /** Absent until the run has ended. */
  readonly result: RunResult | undefined;
}

export const modelOf = ({ request, result }: Trace): string => request.model ?? result?.model ?? 'Default model';

export const sentBody = ({ request }: Trace): JsonObject => asObject(JSON.parse(request.body)) ?? {};

/** The same news in few updates: one for each text, call and step. */
export function mergeUpdates(updates: Update[]): Update[] {
  const merged = new Map<string | Update, Update>();
  for (const update of updates) {
    const key = keyOf(update);
    const earlier = merged.get(key);
    if (earlier && 'text' in earlier && 'text' in update) {
      earlier.text += update.text;
    } else if (earlier?.type === 'tool-call' && update.type === 'tool-call') {
      earlier.id = update.id ?? earlier.id;
      earlier.name = update.name ?? earlier.name;
      earlier.arguments += update.arguments;
    } else {
      merged.set(key, { ...update });
    }
  }
  return [...merged.values()];
}

function keyOf(update: Update): string | Update {
  if (update.type === 'retry' || update.type === 'citation') return update;
  if (update.type === 'progress') return update.type;
  const part = update.type === 'tool-call' ? update.call : update.type === 'step' ? update.step : update.message;
  return `${update.type} ${update.choice} ${part}`;
}
