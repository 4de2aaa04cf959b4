import { ParsedText } from '../../json/parse';
import { asObject, asString } from '../../json/value';
import { APIS, kindOfUrl } from '../../kinds';
import type { Kind } from '../../kinds/kind';
import { providerOfUrl } from '../../providers/providers';
import type { EndpointChoice } from '../endpoint';
import type { Entry, SourceFile, SourceRequest } from './entry';
import type * as Recordings from './recordings';

export const NEVER_REWRITTEN =
  'A recording is never rewritten. Change the code that sends the request, and record again.';

const recordings = (): typeof Recordings => require('./recordings') as typeof Recordings;

export const isCassette = (path: string, text: string): boolean =>
  /\.ya?ml$/i.test(path) && (/interactions["']?:/.test(text.slice(0, 4096)) || /^(http_)?interactions:/m.test(text));

/** In YAML a lone carriage return ends a line too. A line feed in its place moves no offset. */
export const cassetteEntries = (file: SourceFile, text: string): Iterable<Entry> =>
  entries(file, text, recordings().callsInCassette(text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text));

export const jsonRecordingEntries = (file: SourceFile, parsed: ParsedText): Iterable<Entry> =>
  entries(file, parsed.text, recordings().callsInJson(parsed));

function* entries(file: SourceFile, text: string, calls: Iterable<Recordings.Call | undefined>): Iterable<Entry> {
  const excerpt = { text, line: 1 };
  for (const call of calls) {
    const found = call ? requestIn(file, call) : 'unreadable';
    yield {
      format: 'recording',
      excerpt,
      findings: [],
      ...(typeof found === 'string' ? { skipped: found } : { request: found }),
    };
  }
}

function requestIn({ path, config }: SourceFile, call: Recordings.Call): SourceRequest | NonNullable<Entry['skipped']> {
  const kind = kindOfUrl(call.url);
  if (!kind) return 'other-api';
  const { body, status = 0 } = call.read() ?? {};
  if (status >= 400 && status < 500) return 'recorded-refusal';
  const parsed = body && new ParsedText(body.text);
  const value = asObject(parsed?.value);
  if (!body || !parsed || !value) return 'unreadable';
  // Surveys have "/responses" too.
  if (value.model === undefined && value[APIS[kind].inputField] === undefined && !providerOfUrl(call.url))
    return 'other-api';

  const isRouted = config.routed('endpoint', path, asString(value.model)) !== undefined;
  const choice = isRouted ? {} : recordedChoice(call.url, kind);
  return { path, config, kind, parsed, choice, locate: body.locate, rewriting: () => ({ refusal: NEVER_REWRITTEN }) };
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
