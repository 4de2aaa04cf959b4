import { readFileSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { MAX_FILE_BYTES, NOT_UTF8, TOO_LARGE } from '../json/limits';
import { Refusal } from '../text/refusal';

// The byte order mark stays in the text, so that a fixed file keeps it.
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** The reason for a refusal does not name the file: callers show the path in their own way. */
export function readText(path: string, refusal = (reason: string) => new Refusal(reason)): string {
  try {
    if (statSync(path).size > MAX_FILE_BYTES) throw new Refusal(TOO_LARGE);
    return decodeText(readFileSync(path));
  } catch (error) {
    throw refusal(error instanceof Refusal ? error.message : `The file cannot be read: ${systemReason(error)}.`);
  }
}

export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > MAX_FILE_BYTES) throw new Refusal(TOO_LARGE);
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Refusal(NOT_UTF8);
  }
}

/** The operating system's words for a failed call, such as "permission denied". */
export function systemReason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
