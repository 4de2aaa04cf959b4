import { asObject, objectsIn, type Json } from '../json/value';

/** By model, the `shutdown_date` in a reply from `/models`. */
export function shutdownsIn(reply: Json | undefined): Map<string, string> {
  const dates = new Map<string, string>();
  for (const [, { id, shutdown_date: date }] of objectsIn(asObject(reply)?.data)) {
    if (typeof id === 'string' && typeof date === 'string' && /^\d{4}-\d\d-\d\d$/.test(date)) dates.set(id, date);
  }
  return dates;
}
