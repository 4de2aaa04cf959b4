import { existsSync, statSync } from 'node:fs';
import { asObject, ParsedText, tryParse, type Json, type JsonObject } from '../../json';
import { bareKindOf, isBatchName, isOtherApis, kindOf, shapeOf, whyNotRewritable, type Kind } from '../../kinds';
import { Refusal } from '../../text';
import { readLines, readParts, readText } from '../read';
import { batchEntries, isBatchLine } from './batch';
import { refusalAt, skippedEntry, type Entry, type FoundFile, type SourceFile, type SourceRequest } from './entry';
import { cassetteEntries, jsonRecordingEntries } from './recording';
import { mayBeCassette, mayHoldRequest, seemsBody, seemsSource, startsAsJson } from './signs';

const MOST_BROKEN_LINES = 5;

export const isLineFile = (path: string): boolean => /\.jsonl$/i.test(path);

const isHar = (path: string): boolean => /\.har$/i.test(path);

/** Whether its name or its first lines make a text a Batch file. */
export const isBatchText = (path: string, text: string): boolean =>
  isBatchName(path) || (isLineFile(path) && isBatchLine(firstObjectIn(linesIn(text))));

/** For a text with no name, such as standard input: the ending under which `entriesOf` recognises what it holds. */
export function extensionFor(text: string): string {
  if (isBatchLine(firstObjectIn(linesIn(text)))) return '.jsonl';
  return !startsAsJson(text) && mayBeCassette(text) ? '.yaml' : '.jsonc';
}

/**
 * What a file holds, read as it is asked for; nothing if it is unrelated. `text` stands in for the disk. While it is
 * iterated it may throw a Refusal, which does not name the file. A discovered file is refused only if it seems to be a
 * recording or a Batch file.
 */
export function* entriesOf(file: FoundFile, text?: string): Iterable<Entry> {
  let hasEntries = false;
  try {
    for (const entry of isLineFile(file.path) ? lineEntries(file, text) : wholeEntries(file, text)) {
      hasEntries = true;
      yield entry;
    }
  } catch (error) {
    if (!(error instanceof Refusal) || hasEntries || !file.isDiscovered) throw error;
    if (isHar(file.path)) throw error;
    let mayBeBody = false;
    for (const signs of text === undefined ? signsIn(file.path) : [text]) {
      if (seemsSource(signs)) throw error;
      mayBeBody ||= seemsBody(signs);
    }
    // It may as well be a template, or broken on purpose.
    if (mayBeBody) yield skippedEntry('unreadable');
  }
}

/** The ASCII in a file of any size and encoding: without its zero bytes, UTF-16 reads as ASCII does. */
function* signsIn(path: string): Iterable<string> {
  // A link to nothing holds nothing. A file that may not be opened could hold anything, and is refused here.
  if (!existsSync(path)) return;
  for (const bytes of readParts(path)) {
    yield bytes.toString('latin1').replace(/[\0\x80-\xff]+/g, '');
    // A pipe or a device may never end.
    if (!statSync(path).isFile()) return;
  }
}

function wholeEntries(file: FoundFile, text = readText(file.path)): Entry[] {
  if (/\.ya?ml$/i.test(file.path) && tryParse(text) === undefined) {
    const calls = mayBeCassette(text) ? cassetteEntries(file, text) : [];
    if (calls.length > 0 || !file.kind) return calls;
  }
  if (!file.kind && !isHar(file.path) && !mayHoldRequest(text)) return [];
  const parsed = file.parsed ?? new ParsedText(text);
  const body = asObject(parsed.value);
  if (!file.kind && parsed.value === undefined) throw refusalAt({ text, line: 1 }, parsed.problems[0]!);
  // A route or a flag gives its kind to the recordings that it happens to match, too.
  const calls = file.kind && kindOf(file.path) ? [] : jsonRecordingEntries(file, parsed);
  if (calls.length > 0) return calls;
  if (!file.kind && isOtherApis(body)) return [otherApis('request', text, 1)];
  const kind = file.kind ?? bareKindOf(body);
  return kind ? [requestEntry(file, kind, parsed)] : bodiesWithin(file, parsed.value);
}

function lineEntries(file: FoundFile, text: string | undefined): Iterable<Entry> {
  const lines = (): Iterable<string> => (text === undefined ? readLines(file.path) : linesIn(text));
  const first = isBatchName(file.path) ? undefined : firstObjectIn(lines());
  if (!first || isBatchLine(first)) return batchEntries(file, lines);
  if (file.kind) return wholeEntries(file, text);
  return isOtherApisLine(first) ? otherApisLines(lines()) : logEntries(file, lines());
}

/** Lines that are no Batch file, such as a log with a recorded call on each. */
function* logEntries(file: FoundFile, lines: Iterable<string>): Iterable<Entry> {
  let [line, brokenBodies, hasEntries] = [0, 0, false];
  let refusal: Refusal | undefined;
  for (const text of lines) {
    line += 1;
    if (!mayHoldRequest(text)) continue;
    const parsed = new ParsedText(text);
    if (parsed.value === undefined) {
      refusal ??= refusalAt({ text, line }, parsed.problems[0]!);
      brokenBodies += Number(seemsSource(text) || seemsBody(text));
      continue;
    }
    const calls = jsonRecordingEntries(file, parsed, line);
    const entries = calls.length > 0 ? calls : bodiesWithin(file, parsed.value);
    hasEntries ||= entries.length > 0;
    yield* entries;
  }
  if (refusal && !hasEntries) throw new Refusal(`${refusal.message} In a .jsonl file, each line is one whole object.`);
  for (; brokenBodies > 0; brokenBodies -= 1) yield skippedEntry('unreadable');
}

/** What has the shape of a request in JSON of no known format. Nothing says that it was ever sent, so it is only counted. */
function bodiesWithin(file: FoundFile, value: Json | undefined): Entry[] {
  return Array.from({ length: file.isDiscovered ? countBodies(value) : 0 }, () => skippedEntry('other-format'));
}

function countBodies(value: Json | undefined): number {
  if (typeof value === 'string') return startsAsJson(value) && mayHoldRequest(value) ? countBodies(tryParse(value)) : 0;
  if (typeof value !== 'object' || value === null) return 0;
  if (shapeOf(value)) return 1;
  return Object.values(value).reduce<number>((sum, member) => sum + countBodies(member), 0);
}

export function* linesIn(text: string): Iterable<string> {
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

/** A file that is one body. `kind` may come from its shape alone, which is too little to rewrite it on. */
function requestEntry({ path, config, kind: given }: SourceFile, kind: Kind, parsed: ParsedText): Entry {
  const rewriting: SourceRequest['rewriting'] = () => {
    const refusal = given
      ? whyNotRewritable(path, kind, parsed.value)
      : `Only its shape says that it is a ${kind} request. Give --kind ${kind}, or a route with that kind.`;
    return refusal ? { isAllowed: false, refusal } : { isAllowed: true, withBody: (text) => text };
  };
  return {
    format: 'request',
    excerpt: { text: parsed.text, line: 1 },
    findings: [],
    request: { path, config, kind, parsed, choice: {}, locate: (span) => span, rewriting },
  };
}
