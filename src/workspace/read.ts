import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { MAX_FILE_BYTES, NOT_UTF8, TOO_LARGE } from '../json/limits';
import { Refusal } from '../text/refusal';

const CHUNK_BYTES = 64 * 1024;
const LINE_FEED = 0x0a;

// The byte order mark stays in the text, so that a fixed file keeps it.
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** The reason for a refusal does not name the file: callers show the path in their own way. */
export function readText(path: string, refusal?: (reason: string) => Refusal): string {
  return readBytes(path, refusal).toString();
}

/** As `readText`, for a file of which only parts are to be decoded. */
export function readBytes(path: string, refusal = (reason: string) => new Refusal(reason)): Buffer {
  try {
    const bytes = readWithinLimit(path);
    if (!isUtf8(bytes)) throw new Refusal(NOT_UTF8);
    return bytes;
  } catch (error) {
    throw refusal(error instanceof Refusal ? error.message : `The file cannot be read: ${systemReason(error)}.`);
  }
}

const firstChunk = Buffer.allocUnsafe(CHUNK_BYTES);

/** Asking for a small file's size takes as long as reading it, so only a file that fills the first chunk is asked. */
function readWithinLimit(path: string): Buffer {
  const file = openSync(path, 'r');
  try {
    for (let size = 0; size < CHUNK_BYTES;) {
      const more = readSync(file, firstChunk, size, CHUNK_BYTES - size, null);
      if (more === 0) return Buffer.from(firstChunk.subarray(0, size));
      size += more;
    }
    const stats = fstatSync(file);
    if (stats.size > MAX_FILE_BYTES) throw new Refusal(TOO_LARGE);
    // Reading a file again spares a copy of it. A pipe cannot be read twice.
    return stats.isFile() ? readFileSync(path) : Buffer.concat([firstChunk, readFileSync(file)]);
  } finally {
    closeSync(file);
  }
}

/** A file's lines with their endings, holding no more than one in memory. Refuses as `readText` does. */
export function* readLines(path: string): Iterable<string> {
  let line = 1;
  let pending: Buffer[] = [];
  const decodeLine = (): string => {
    const bytes = pending.length === 1 ? pending[0]! : Buffer.concat(pending);
    if (isUtf8(bytes)) return bytes.toString();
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

function* readChunks(path: string): Iterable<Buffer> {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const size = readSync(file, chunk);
      if (size === 0) return;
      yield chunk.subarray(0, size);
    }
  } catch (error) {
    throw new Refusal(`The file cannot be read: ${systemReason(error)}.`);
  } finally {
    if (file !== undefined) closeSync(file);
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
