import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { MAX_FILE_BYTES, NOT_UTF8, TOO_LARGE } from '../json';
import { Refusal } from '../text';

const CHUNK_BYTES = 64 * 1024;
/** Most files fit, and Node takes a buffer of this size from its pool. */
const SMALL_CHUNK_BYTES = 4000;
/** Nearly all files fit, and so need no memory of their own. */
const SHARED_BYTES = 128 * 1024;
const LINE_FEED = 0x0a;

/**
 * A byte order mark stays in the text, so that a fixed file keeps it. The reason for a refusal does not name the file:
 * callers show the path in their own way.
 */
export function readText(path: string, refusal = (reason: string) => new Refusal(reason)): string {
  try {
    const bytes = readBytes(path, MAX_FILE_BYTES);
    if (!bytes) throw new Refusal(TOO_LARGE);
    return decodeText(bytes);
  } catch (error) {
    throw error instanceof Refusal ? refusal(error.message) : error;
  }
}

const shared = Buffer.allocUnsafeSlow(SHARED_BYTES);

/** Undefined for a file that has more bytes than `most`. The next call may overwrite them. */
export function readBytes(path: string, most: number): Buffer | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    let buffer = shared;
    let size = 0;
    for (let more = 1; more > 0 && size <= most; size += more) {
      if (size === buffer.length) {
        // A pipe or a device has no size to tell.
        const whole = fstatSync(file).size;
        if (whole > most) return undefined;
        buffer = Buffer.concat([buffer], Math.min(whole > size ? whole : size * 2, most) + 1);
      }
      more = readSync(file, buffer, size, buffer.length - size, null);
    }
    return size > most ? undefined : buffer.subarray(0, size);
  } catch (error) {
    throw cannotRead(error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** A file of any size, in parts that overlap. Each stops just past the limit. */
export function* readParts(path: string): Iterable<Buffer> {
  let chunks: Buffer[] = [];
  let size = 0;
  for (const chunk of readChunks(path)) {
    chunks.push(chunk);
    if ((size += chunk.length) <= MAX_FILE_BYTES) continue;
    yield Buffer.concat(chunks);
    [chunks, size] = [[chunk], chunk.length];
  }
  yield Buffer.concat(chunks);
}

/** A file's lines with their endings, holding no more than one in memory. Refuses as `readText` does. */
export function* readLines(path: string): Iterable<string> {
  let line = 1;
  let pending: Buffer[] = [];
  const decodeLine = (): string => {
    const bytes = pending.length === 1 ? pending[0]! : Buffer.concat(pending);
    if (isText(bytes)) return bytes.toString();
    throw new Refusal(line === 1 ? NOT_UTF8 : `Line ${line} is not UTF-8 text. Save the file as UTF-8.`);
  };
  for (const chunk of readChunks(path)) {
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start) + 1) > 0; start = end) {
      pending.push(chunk.subarray(start, end));
      yield decodeLine();
      [pending, line] = [[], line + 1];
    }
    if (start < chunk.length) pending.push(chunk.subarray(start));
    if (pending.length * CHUNK_BYTES > MAX_FILE_BYTES) {
      throw new Refusal(`Line ${line} is over 64 MB, the most that llmreq reads.`);
    }
  }
  if (pending.length > 0) yield decodeLine();
}

export function* readChunks(path: string): Iterable<Buffer> {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    for (let chunk = Buffer.allocUnsafe(SMALL_CHUNK_BYTES); ;) {
      const size = readSync(file, chunk);
      if (size === 0) return;
      yield chunk.subarray(0, size);
      chunk = Buffer.allocUnsafe(size < chunk.length ? SMALL_CHUNK_BYTES : CHUNK_BYTES);
    }
  } catch (error) {
    throw cannotRead(error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

const cannotRead = (error: unknown): Refusal => new Refusal(`The file cannot be read: ${systemReason(error)}.`);

export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > MAX_FILE_BYTES) throw new Refusal(TOO_LARGE);
  if (!isText(bytes)) throw new Refusal(NOT_UTF8);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
}

/** ASCII in UTF-16 with no byte order mark is valid UTF-8, with a zero beside each character. */
const isText = (bytes: Uint8Array): boolean => isUtf8(bytes) && bytes[0] !== 0 && bytes[1] !== 0;

/** The operating system's words for a failed call, such as "permission denied". */
export function systemReason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
