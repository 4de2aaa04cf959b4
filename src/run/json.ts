import type { Json } from '../request/json';
import { measure } from '../request/measure';

const MAX_DEPTH = 500;

/** Undefined for what is not JSON, or is nested too deeply to be walked. */
export function parseJson(text: string): Json | undefined {
  if (text.length > 2 * MAX_DEPTH && measure(text, MAX_DEPTH).tooDeepAt !== undefined) return undefined;
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}
