import type { IncomingHttpHeaders } from 'node:http';
import { isOutOfMoney, type ServerError } from './failures/server-error';

export const DEFAULT_RETRIES = 2;

/** A server that asks for a longer wait is not tried again: the user is told how long instead. */
const LONGEST_WAIT_MS = 60_000;

export function isWorthRetrying(status: number, headers: IncomingHttpHeaders, error: ServerError): boolean {
  if (status < 400 || isOutOfMoney(status, error) || (retryAfterMs(headers) ?? 0) > LONGEST_WAIT_MS) return false;
  const told = headers['x-should-retry'];
  if (told === 'true' || told === 'false') return told === 'true';
  return status === 408 || status === 409 || status === 429 || status >= 500;
}

export function retryAfterMs(headers: IncomingHttpHeaders, now = Date.now()): number | undefined {
  const after = headers['retry-after'] ?? '';
  const waits = [
    parseFloat(String(headers['retry-after-ms'])),
    /^-?[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - now,
  ];
  return waits.find((wait) => wait >= 0);
}

/** Half a second, doubling up to eight, less some jitter. */
export function backoffMs(retriesMade: number): number {
  return Math.round(Math.min(500 * 2 ** retriesMade, 8000) * (1 - Math.random() / 4));
}
