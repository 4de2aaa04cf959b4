import { readFileSync, statSync } from 'node:fs';
import { MAX_FILE_BYTES } from '../../json/limits';
import { ParsedText } from '../../json/parse';
import { asObject, asString } from '../../json/value';
import { APIS, kindOfUrl } from '../../kinds';
import type { Kind } from '../../kinds/kind';
import { providerOfUrl } from '../../providers/providers';
import type { EndpointChoice } from '../endpoint';
import type { Entry, SourceFile } from './entry';
import type * as Recordings from './recordings';

export const NEVER_REWRITTEN =
  'A recording is never rewritten. Change the code that sends the request, and record again.';

const recordings = (): typeof Recordings => require('./recordings') as typeof Recordings;

export function isCassette(bytes: Buffer): boolean {
  if (/interactions["']?:/.test(bytes.toString('latin1', 0, 4096))) return true;
  return bytes.includes('interactions:') && /^(http_)?interactions:/m.test(bytes.toString('latin1'));
}

/** For a file that is past the limit or is not UTF-8, and so cannot be recognised as others are. */
export function seemsRecording(path: string): boolean {
  if (!/\.(har|ya?ml)$/i.test(path)) return false;
  try {
    if (statSync(path).size > MAX_FILE_BYTES || /\.har$/i.test(path)) return true;
    // Without its zero bytes, UTF-16 reads as ASCII does.
    return isCassette(Buffer.from(readFileSync(path).filter((byte) => byte !== 0)));
  } catch {
    return false;
  }
}

export const cassetteEntries = (file: SourceFile, bytes: Buffer): Entry[] =>
  entries(file, recordings().callsInCassette(bytes));

export const jsonRecordingEntries = (file: SourceFile, parsed: ParsedText): Entry[] =>
  entries(file, recordings().callsInJson(parsed));

const entries = (file: SourceFile, calls: (Recordings.Call | undefined)[]): Entry[] =>
  calls.map((call) => (call ? entryOf(file, call) : skipped('unreadable')));

function skipped(reason: Entry['skipped']): Entry {
  return { format: 'recording', excerpt: { text: '', line: 1 }, findings: [], skipped: reason };
}

function entryOf({ path, config }: SourceFile, call: Recordings.Call): Entry {
  const kind = kindOfUrl(call.url);
  if (!kind) return skipped('other-api');
  const { body, status = 0 } = call.read() ?? {};
  if (status >= 400 && status < 500) return skipped('recorded-refusal');
  const parsed = body && new ParsedText(body.text);
  const value = asObject(parsed?.value);
  if (!body || !parsed || !value) return skipped('unreadable');
  // Surveys have "/responses" too.
  if (value.model === undefined && value[APIS[kind].inputField] === undefined && !providerOfUrl(call.url))
    return skipped('other-api');

  const isRouted = config.routed('endpoint', path, asString(value.model)) !== undefined;
  const choice = isRouted ? {} : choiceOfUrl(call.url, kind);
  const { excerpt, locate } = body;
  const request = { path, config, kind, parsed, choice, locate, rewriting: () => ({ refusal: NEVER_REWRITTEN }) };
  return { format: 'recording', excerpt, findings: [], request };
}

/** Most calls go where the one before them went. */
let last: { url: string; choice: EndpointChoice } | undefined;

function choiceOfUrl(url: string, kind: Kind): EndpointChoice {
  if (last?.url !== url) last = { url, choice: recordedChoice(url, kind) };
  return last.choice;
}

/** A recorded URL may hold a key, so of its user, password and query only the API's version is kept. */
function recordedChoice(recorded: string, kind: Kind): EndpointChoice {
  if (!/^https?:\/\//i.test(recorded) || !URL.canParse(recorded)) return {};
  const { origin, pathname, searchParams } = new URL(recorded);
  const version = searchParams.get('api-version');
  const query = version === null ? '' : `?api-version=${encodeURIComponent(version)}`;
  const baseUrl = origin + pathname.slice(0, pathname.lastIndexOf(APIS[kind].path)) + query;
  return { baseUrl, provider: providerOfUrl(baseUrl)?.id, source: 'the recording' };
}
