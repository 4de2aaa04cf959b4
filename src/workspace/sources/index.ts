import { ParsedText, tryParse } from '../../json/parse';
import { asObject, type JsonObject } from '../../json/value';
import { isBatchName, kindOf } from '../../kinds/kind';
import { isOtherApis, shapeOf } from '../../kinds/shape';
import { readLines, readText, withBytes } from '../read';
import { batchEntries, isBatchLine } from './batch';
import type { Entry, SourceFile } from './entry';
import { cassetteEntries, isCassette, jsonRecordingEntries } from './recording';
import { requestEntry } from './request-entry';

export { choiceFor, type Entry, type Excerpt, type SourceFile, type SourceRequest } from './entry';

/** A key that every body or recording has. It spares parsing most other JSON. */
const SIGN_OF_REQUESTS =
  /"(?:messages|input|prompt|instructions|previous_response_id|contents|request|RequestUri|scope)"\s*:/;

const STARTS_AS_JSON = /^\s*[[{/]/;

const MOST_BROKEN_LINES = 5;

export const isLineFile = (path: string): boolean => /\.jsonl$/i.test(path);

/** For a text with no name, such as standard input: the ending under which `entriesOf` recognises what it holds. */
export function extensionFor(text: string): string {
  if (isBatchLine(firstObjectIn(linesIn(text)))) return '.jsonl';
  return !STARTS_AS_JSON.test(text) && isCassette(Buffer.from(text)) ? '.yaml' : '.jsonc';
}

/**
 * What a file holds, read as it is asked for; nothing if it is unrelated. `text` stands in for the disk. While it is
 * iterated it may throw a Refusal, which does not name the file.
 */
export function* entriesOf(file: SourceFile, text?: string): Iterable<Entry> {
  yield* byFormat(file, text);
}

function byFormat(file: SourceFile, text: string | undefined): Iterable<Entry> {
  if (isLineFile(file.path)) {
    const lines = (): Iterable<string> => (text === undefined ? readLines(file.path) : linesIn(text));
    const first = isBatchName(file.path) ? undefined : firstObjectIn(lines());
    if (!first || isBatchLine(first)) return batchEntries(file, lines());
    if (!file.kind) return isOtherApisLine(first) ? otherApisLines(lines()) : [];
  }

  if (/\.ya?ml$/i.test(file.path)) {
    const read = (bytes: Buffer) => (isCassette(bytes) ? cassetteEntries(file, bytes) : bytes.toString());
    const content = text === undefined ? withBytes(file.path, read) : read(Buffer.from(text));
    if (typeof content !== 'string') return content;
    text = content;
  }

  text ??= readText(file.path);
  if (!file.kind && !(STARTS_AS_JSON.test(text) && SIGN_OF_REQUESTS.test(text))) return [];
  const parsed = new ParsedText(text);
  const body = asObject(parsed.value);
  // A route or a flag gives its kind to the recordings that it happens to match, too.
  if (parsed.value !== undefined && body?.model === undefined && !kindOf(file.path)) {
    const calls = jsonRecordingEntries(file, parsed);
    if (calls.length > 0) return calls;
  }
  if (!file.kind && isOtherApis(body)) return [otherApis('request', text, 1)];
  const kind = file.kind ?? shapeOf(body);
  return kind ? [requestEntry(file, kind, parsed)] : [];
}

function* linesIn(text: string): Iterable<string> {
  for (const [line] of text.matchAll(/[^\n]*\n|[^\n]+/g)) yield line;
}

/** Empty if none is near the start. A broken line or wrong line endings must not hide what kind of file it is. */
function firstObjectIn(lines: Iterable<string>): JsonObject {
  let tries = 0;
  for (const line of lines) {
    if (line.trim() === '') continue;
    const object = asObject(tryParse(line.trim()) ?? tryParse(line.trim().split('\r', 1)[0]!));
    if (object) return object;
    if ((tries += 1) === MOST_BROKEN_LINES) break;
  }
  return {};
}

/** Fine-tuning data, which names no model, or a line of another vendor's own batch format. */
function isOtherApisLine(line: JsonObject): boolean {
  if (line.model !== undefined) return false;
  const example = line.messages ?? line.completion ?? line.preferred_output ?? line.contents;
  return (
    example !== undefined ||
    (line.custom_id !== undefined && line.params !== undefined) ||
    isOtherApis(asObject(line.request))
  );
}

function* otherApisLines(lines: Iterable<string>): Iterable<Entry> {
  let line = 0;
  for (const text of lines) {
    line += 1;
    if (text.trim() !== '') yield otherApis('batch', text, line);
  }
}

function otherApis(format: Entry['format'], text: string, line: number): Entry {
  return { format, excerpt: { text, line }, findings: [], skipped: 'other-api' };
}
