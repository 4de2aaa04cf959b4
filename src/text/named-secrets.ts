import { createScanner } from 'jsonc-parser';
import type { Span } from './lines';
import type { Secret } from './secrets';

/** Names that mean a secret wherever they stand. A bare "key" does not: think of `prompt_cache_key`. */
const SECRET_NAME =
  /((api|access|secret|private|subscription|master)[_-]?key|(access|auth|api|bearer|refresh|session)[_-]?token|secret|passw(or)?d|authorization|^cookie|^x-.*(key|token|auth))$/i;
const SECRET_HEADER = /(key|token|secret|passw(or)?d|signature|auth|authorization|cookie|credentials?|^sig|^code)$/i;
/** Names that mean a secret only if the value looks like one: `eos_token` holds none, and a page's token is a cursor. */
const DOUBTFUL_NAME = /((?<!(page|next|continuation)[_-]?)token|auth|credentials?|api[_-]?keys)$/i;

/** Objects whose members are named like headers. */
const HOLDER = /(headers|extra_?query|default_?query|authentication)$/i;
const HOLDER_OR_LIST = /headers|query|authentication|secrets/i;

const SECRET_WORD = /key|token|secret|passw|auth|cookie|credential|signature/i;
/** At a : or =, the name before it and the space after it. */
const SEPARATOR = /(?<=([\w-]{3,90})\\{0,3}["'\u201D\u2019]?\s{0,99})[:=]\s{0,99}/y;
/** A : or = after a name that is worth a closer look. The sign comes first, so that other text costs no look back. */
const TELLING_SIGN = new RegExp(
  String.raw`[:=](?<=(?:${SECRET_WORD.source}|value)[\w-]{0,87}\\{0,3}["'\u201D\u2019]?\s{0,99}.)`,
  'gi',
);
const SCHEME = '(?:(?:bearer|basic|token) )?';
const QUOTED = new RegExp(`["'“‘]${SCHEME}`, 'iy');
const TOKEN = new RegExp(
  String.raw`(?:\[\s{0,99})?(?:\\{0,3}["'\u201C\u2018])?${SCHEME}((?:[\w.~+/%-]|\\/){12,8000}={0,2})(?![\w(])`,
  'iy',
);
const URL_PASSWORD = /:\/\/[\w.%-]{0,99}:([\w.~%!$&*+=-]{1,999})@/g;

/** What people give a local server that wants no key. */
export const NO_KEY = /^(.{0,3}|ollama|lm.?studio|not.?needed|empty|none|dummy|local)$/i;
const TEMPLATE = /^(<.*>|\$?\{.*\}|\[.*\]|\$[A-Z_][A-Z\d_]*|[A-Z]+(_[A-Z]+)+|\*+|.*(\.\.\.|\u2026))$/;
/** A token can also be a coin, which is known by its public address. */
const COIN_ADDRESS = /^0x[\da-f]{40}$/i;
const FILLER = /(?<![a-z])(your|xxx|todo|redacted|placeholder|example|dummy|fake|replace)/i;

/** More than these patterns allow from the start of a name to its value. */
const FURTHEST_NAME = 500;
const PASSPHRASE_LENGTH = 20;

/** Whether a header, or a parameter of a base URL, holds a secret. */
export function isSecretHeader(name: string, value: string): boolean {
  return SECRET_HEADER.test(name) || (SECRET_WORD.test(name) && looksLikeToken(value));
}

/** The secrets among headers or a URL's parameters, without any "Bearer". "Basic" also gives its password. */
export function secretsAmong(named: Iterable<[name: string, value: string]>): string[] {
  return [...named]
    .filter(([name, value]) => isSecretHeader(name, value))
    .flatMap(([, value]) => [value.replace(/^(Bearer|Basic|Token|Api-Key) +/i, ''), ...basicPassword(value)]);
}

function basicPassword(header: string): string[] {
  const [, encoded = ''] = /^Basic +(.+)/i.exec(header) ?? [];
  return /:(.+)/.exec(Buffer.from(encoded, 'base64').toString())?.slice(1) ?? [];
}

/** The keys that a call carries in its URL and its headers. Many have no form that would give them away in a prompt. */
export function keysOfCall(url: string, headers: [name: string, value: string][] = []): string[] {
  // This header is new for each call, and no secret.
  const lasting = headers.filter(([name]) => !/idempotency-key$/i.test(name));
  return secretsAmong([...new URLSearchParams(/\?.*/.exec(url)?.[0]), ...lasting]);
}

/** False for a name, such as "llama.cpp" or "gpt-4o": a few words and versions, too short for a passphrase. */
export function canBeSecret(value: string): boolean {
  const isWordOrVersion = (part: string): boolean => /^([a-z]{0,11}\d?|[1-9]\d{0,3}[a-z]?)$/i.test(part);
  return value.length >= PASSPHRASE_LENGTH || !value.split(/[-_./: ]/).every(isWordOrVersion);
}

/** The secrets that are known by the name before them. */
export function findNamedSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  let placeOf: ReturnType<typeof placesIn> | undefined;
  let reached = 0;
  let hasHolder: boolean | undefined;
  for (const { index: sign } of text.matchAll(TELLING_SIGN)) {
    SEPARATOR.lastIndex = sign;
    const name = sign < reached ? undefined : SEPARATOR.exec(text)?.[1];
    if (!name || !(SECRET_WORD.test(name) || name === 'value')) continue;
    const from = SEPARATOR.lastIndex;
    const token = tokenAt(text, from);
    const isKeyParameter = /^[?&]key=$/i.test(text.slice(sign - 4, sign + 1));
    const isSecretName = SECRET_NAME.test(name) || DOUBTFUL_NAME.test(name) || isKeyParameter;
    // Finding the place reads all the text before it, so `max_tokens` and its like are ruled out first.
    const hasValue = token || /["'\u201C\u2018]/.test(text.charAt(from));
    if (!hasValue || !(isSecretName || (hasHolder ??= HOLDER_OR_LIST.test(text)))) continue;
    const { parent, list, inString } = (placeOf ??= placesIn(text))(sign);
    const isHeader = !inString && name !== 'value' && HOLDER.test(parent);
    const isListed = !inString && name === 'value' && /secrets$/i.test(list);
    if (!isHeader && !isListed && !isSecretName) continue;

    // Within a prompt, or as a property of a JSON Schema, a name is no proof.
    const isProof =
      !inString && parent !== 'properties' && (isListed || (isHeader ? SECRET_HEADER : SECRET_NAME).test(name));
    const span = (isProof ? quotedAt(text, from) : undefined) ?? token;
    if (!span || isPlaceholder(text.slice(span.start, span.end))) continue;
    if (!SECRET_NAME.test(name) && !isHeader && COIN_ADDRESS.test(text.slice(span.start, span.end))) continue;
    reached = span.end;
    secrets.push({ ...span, by: inString ? 'label' : 'member' });
  }

  for (const { 0: whole, 1: password, index } of text.matchAll(URL_PASSWORD)) {
    if (isPlaceholder(password!) || /^pass(word)?$/i.test(password!)) continue;
    const end = index + whole.length - 1;
    secrets.push({ start: end - password!.length, end, by: 'label' });
  }
  return secrets;
}

/** Whether a name that may mean a secret has its value within a span. */
export function namesSecretIn(text: string, { start, end }: Span): boolean {
  const before = text.slice(Math.max(0, start - FURTHEST_NAME), start);
  const sign = before.replace(/\[/g, ' ').trimEnd().length - 1;
  return [...(before + text.slice(start, end)).matchAll(TELLING_SIGN)].some(({ index }) => index >= sign);
}

/** What stands in quotes, after any "Bearer". A quote that is never closed ends with its line. */
function quotedAt(text: string, from: number): Span | undefined {
  QUOTED.lastIndex = from;
  if (!QUOTED.test(text)) return undefined;
  const start = QUOTED.lastIndex;
  const closers = `\r\n${{ '“': '”"', '‘': "’'" }[text[from]!] ?? text[from]}`;
  let end = start;
  while (end < text.length && !closers.includes(text[end]!)) end += /^\\./.test(text.slice(end, end + 2)) ? 2 : 1;
  return { start, end };
}

function tokenAt(text: string, from: number): Span | undefined {
  TOKEN.lastIndex = from;
  const token = TOKEN.exec(text)?.[1];
  return token && looksLikeToken(token) ? { start: TOKEN.lastIndex - token.length, end: TOKEN.lastIndex } : undefined;
}

/** Tells a generated value from a word, a number and a name in source code. */
export function looksLikeToken(value: string): boolean {
  return (
    /[^\W_]{12}/.test(value) && /\d\D*\d/.test(value) && /[a-z][^a-z]*[a-z]/i.test(value) && new Set(value).size >= 8
  );
}

function isPlaceholder(value: string): boolean {
  return !looksLikeToken(value) && [NO_KEY, TEMPLATE, FILLER].some((pattern) => pattern.test(value));
}

/** Says where in the JSON each of a rising series of offsets lies. It reads only that far, and past any syntax error. */
function placesIn(text: string): (offset: number) => { parent: string; list: string; inString: boolean } {
  const scanner = createScanner(text);
  const parents: string[] = [];
  let name = '';
  return (offset) => {
    while (scanner.getPosition() <= offset) {
      scanner.scan();
      const first = text.charAt(scanner.getTokenOffset());
      if (first === '{' || first === '[') parents.push(name);
      else if (first === '}' || first === ']') parents.pop();
      if (/[^\s:/]/.test(first)) name = scanner.getTokenValue().replace(/'/g, '');
    }
    return {
      parent: parents.at(-1) ?? '',
      list: parents.at(-2) ?? '',
      inString: text[scanner.getTokenOffset()] === '"',
    };
  };
}
