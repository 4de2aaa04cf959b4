import { APIS } from '../kinds';
import { headersFor, urlUnder, type Destination, type Endpoint } from '../providers/destination';
import type { Model } from '../providers/models';
import { vendorOfOrigin } from '../providers/providers';
import { applyEdits, remove, set } from '../json/edit';
import type { JsonObject, Path } from '../json/value';
import { asArray, asNumber, asObject, asString, isObject, valueAt } from '../json/value';
import type { Kind } from '../kinds/kind';
import { ParsedText } from '../json/parse';
import { Refusal } from '../text/refusal';
import { strictJson } from '../json/strict';
import { HIDDEN, Redactor } from './redactor';
import type { PreparedRequest, ShownRequest } from './types';

export interface RequestSource {
  parsed: ParsedText;
  kind: Kind;
  destination: Destination;
  model: Model | undefined;
  /** Add nothing to the body. */
  verbatim?: boolean;
}

/** The request for a file. Its body is cut from the file's text, so that numbers and the order of keys survive. */
export function prepareRequest({ parsed, kind, destination, model, verbatim }: RequestSource): PreparedRequest {
  const body = requireObject(parsed);
  const added = verbatim ? [] : streamingSwitches(body, kind, destination.endpoint, model);
  const edits = added.map((path) => set(path, true));
  if (body.$schema !== undefined) edits.push(remove(['$schema']));
  const strict = strictJson(parsed);

  return {
    kind,
    model: asString(body.model),
    url: urlFor(body, kind, destination.endpoint).href,
    headers: withHeaders({ 'content-type': 'application/json' }, destination),
    body: edits.length === 0 ? strict : applyEdits(strict === parsed.text ? parsed : new ParsedText(strict), edits),
    destination,
    added,
    isBackground: kind === 'responses' && body.background === true,
    include: includedLater(body),
    choices: choicesIn(body, kind),
    tokenLimit: kind === 'responses' ? asNumber(body.max_output_tokens) : undefined,
    pricedAs: model,
    cacheTtl: asString(valueAt(body, ['prompt_cache_options', 'ttl'])),
  };
}

export function requireObject({ value, problems }: ParsedText): JsonObject {
  if (isObject(value)) return value;
  const problem = value === undefined ? problems[0]?.message : 'A request is one JSON object, in braces.';
  throw new Refusal(`The request cannot be sent. ${problem}`);
}

export function showRequest({ kind, model, url, headers, body, destination }: PreparedRequest): ShownRequest {
  const redactor = new Redactor(destination);
  const { endpoint, key } = destination;
  const keyless = headersFor({
    ...destination,
    endpoint: { ...endpoint, headers: redactor.hideInHeaders(endpoint.headers) },
    key: key && { ...key, value: HIDDEN },
  });
  return {
    kind,
    model: model === undefined ? undefined : redactor.hideAnyKey(model),
    url: redactor.hideInUrl(url),
    headers: { ...headers, ...keyless },
    body: redactor.hideAnyKey(body),
    urlSource: endpoint.source,
    keySource: key?.source,
  };
}

/** Some usual headers, then the destination's, which replace them in any letter case. */
export function withHeaders(usual: Record<string, string>, destination: Destination): Record<string, string> {
  const own = headersFor(destination);
  const taken = new Set(Object.keys(own).map((name) => name.toLowerCase()));
  const kept = Object.entries({ ...usual, 'user-agent': 'llmreq' }).filter(([name]) => !taken.has(name));
  return { ...Object.fromEntries(kept), ...own };
}

/** The members that are to be added, each as `true`. */
function streamingSwitches(body: JsonObject, kind: Kind, { provider }: Endpoint, model: Model | undefined): Path[] {
  if (body.stream !== undefined || !canStream(body, model)) return [];
  const options = asObject(body.stream_options ?? {});
  const takesUsage = provider.takesIncludeUsage && !(provider.noUsageWith && body[provider.noUsageWith] != null);
  const addsUsage = kind !== 'responses' && takesUsage && options && !('include_usage' in options);
  return addsUsage ? [['stream'], ['stream_options', 'include_usage']] : [['stream']];
}

function canStream(body: JsonObject, model: Model | undefined): boolean {
  const audioFormat = valueAt(body, ['audio', 'format']) ?? 'pcm16';
  const picksBest = (asNumber(body.best_of) ?? 1) > 1;
  return !picksBest && body.background !== true && audioFormat === 'pcm16' && model?.streams !== false;
}

function urlFor(body: JsonObject, kind: Kind, endpoint: Endpoint): URL {
  const path = endpoint.provider.paths?.[kind] ?? APIS[kind].path;
  const base = new URL(endpoint.baseUrl);
  // Under any other path is a gateway, whose layout is unknown.
  const isAtRoot = base.pathname === '/' || (base.pathname === '/v1' && vendorOfOrigin(base.origin));
  const otherRoot = isAtRoot && endpoint.provider.otherRoot?.(kind, APIS[kind].read(body));
  if (!otherRoot) return urlUnder(endpoint, path);
  base.pathname = otherRoot + path;
  return base;
}

/** OpenAI refuses a request for the encrypted reasoning of a response that it has stored. */
function includedLater({ include, store }: JsonObject): string[] {
  const fields = asArray(include).filter((field) => typeof field === 'string');
  return store === false ? fields : fields.filter((field) => field !== 'reasoning.encrypted_content');
}

function choicesIn({ n, prompt }: JsonObject, kind: Kind): number {
  if (kind === 'responses') return 1;
  // A list of token ids is one prompt; any other list is several.
  const prompts = kind === 'completion' ? asArray(prompt).filter((item) => typeof item !== 'number').length : 1;
  return Math.max(1, asNumber(n) ?? 1) * Math.max(1, prompts);
}
