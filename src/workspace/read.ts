import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { MAX_FILE_BYTES, NOT_UTF8, TOO_LARGE } from '../json/limits';
import { Refusal } from '../text/refusal';

const CHUNK_BYTES = 64 * 1024;
const SPARE_BYTES = 8 * 1024 * 1024;
const LINE_FEED = 0x0a;

/**
 * A byte order mark stays in the text, so that a fixed file keeps it. The reason for a refusal does not name the file:
 * callers show the path in their own way.
 */
export function readText(path: string, refusal?: (reason: string) => Refusal): string {
  return withBytes(path, (bytes) => bytes.toString(), refusal);
}

/** As `readText`, for a file of which only parts are to be decoded. `use` must keep no bytes, and read no other file. */
export function withBytes<Result>(
  path: string,
  use: (bytes: Buffer) => Result,
  refusal = (reason: string) => new Refusal(reason),
): Result {
  let bytes: Buffer;
  try {
    bytes = readIntoSpare(path);
    checkText(bytes);
  } catch (error) {
    throw refusal(error instanceof Refusal ? error.message : `The file cannot be read: ${systemReason(error)}.`);
  }
  return use(bytes);
}

/** Getting new memory for each file takes longer than reading it. Only the part that was used takes up room. */
let spare: Buffer | undefined;

/** Asks for the size only of a file that does not fit, since that too takes as long as reading a small one. */
function readIntoSpare(path: string): Buffer {
  const file = openSync(path, 'r');
  try {
    let bytes = (spare ??= Buffer.allocUnsafe(SPARE_BYTES));
    for (let size = 0; ;) {
      const more = readSync(file, bytes, size, bytes.length - size, null);
      if (more === 0) return bytes.subarray(0, size);
      if ((size += more) < bytes.length) continue;
      if (size > MAX_FILE_BYTES || fstatSync(file).size > MAX_FILE_BYTES) throw new Refusal(TOO_LARGE);
      bytes = Buffer.allocUnsafe(MAX_FILE_BYTES + 1);
      spare.copy(bytes);
    }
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
  checkText(bytes);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
}

function checkText(bytes: Uint8Array): void {
  if (bytes.length > MAX_FILE_BYTES) throw new Refusal(TOO_LARGE);
  if (!isUtf8(bytes)) throw new Refusal(NOT_UTF8);
}

/** The operating system's words for a failed call, such as "permission denied". */
export function systemReason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
