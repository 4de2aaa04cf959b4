import type { Destination } from '../providers/destination';
import { isObject, type Json } from '../request/json';
import { maskKeys } from '../request/secrets';

export const HIDDEN = '[key hidden]';

const SECRET_PARAMETER = /(key|token|secret|password|signature|^sig|^code)$/i;

/** The start of an escape, at the very end of a text. */
const CUT_OFF = String.raw`(?:\\{1,4}(?:u\w{0,3})?|%\w?)?$`;

/** Hides what a request carries in confidence, however JSON or a URL spells it. */
export class Redactor {
  private readonly secrets: string[];
  private readonly whole: RegExp | undefined;
  private readonly begun: RegExp | undefined;

  constructor({ key, endpoint }: Destination, others: string[] = []) {
    const inQuery = [...new URL(endpoint.baseUrl).searchParams].filter(([name]) => SECRET_PARAMETER.test(name));
    this.secrets = [key?.value ?? '', ...inQuery.map(([, value]) => value), ...others]
      .filter(Boolean)
      .sort((a, b) => b.length - a.length);

    const spellings = this.secrets.filter(isDistinctive).map(spell);
    if (spellings.length === 0) return;
    const anyOf = (orElse: string): string =>
      spellings.map((characters) => characters.map((ways) => `(?:${ways}${orElse})`).join('')).join('|');
    this.whole = new RegExp(anyOf(''), 'g');
    this.begun = new RegExp(`(?:${anyOf(`|${CUT_OFF}`)})$`);
  }

  hide(text: string): string {
    return this.whole ? text.replace(this.whole, HIDDEN) : text;
  }

  /** Keeps the text's length, so that columns stay true. */
  mask(text: string): string {
    return this.whole ? text.replace(this.whole, (secret) => '*'.repeat(secret.length)) : text;
  }

  /** Also hides whatever has the form of some vendor's key. */
  hideAnyKey(text: string): string {
    return maskKeys(this.hide(text));
  }

  /** An error is no answer, so even a key that is a plain word goes, where the words before it call it a key. */
  hideInError(text: string): string {
    return this.secrets.reduce((hidden, secret) => {
      if (isDistinctive(secret)) return hidden;
      const spelt = spell(secret).map((ways) => `(?:${ways})`);
      const named = `((?:key|token|bearer|password)\\b.{0,20}?)(?<![\\w-])${spelt.join('')}(?![\\w-])`;
      return hidden.replace(new RegExp(named, 'gi'), `$1${HIDDEN}`);
    }, this.hideAnyKey(text));
  }

  hideInUrl(url: string): string {
    return this.hideAnyKey(url).replace(/([?&])([^=&]+)=[^&]+/g, (pair, mark: string, name: string) =>
      SECRET_PARAMETER.test(name) ? `${mark}${name}=${HIDDEN}` : pair,
    );
  }

  hideInJson<T extends Json | undefined>(value: T): T {
    if (!this.whole) return value;
    if (typeof value === 'string') return this.hide(value) as T;
    if (Array.isArray(value)) return value.map((item) => this.hideInJson(item)) as T;
    if (!isObject(value)) return value;
    const members = Object.entries(value).map(([name, member]) => [this.hide(name), this.hideInJson(member)]);
    return Object.fromEntries(members) as T;
  }

  /** Where the end of a text could be the start of a secret; its length if nowhere. */
  doubtfulFrom(text: string): number {
    return this.begun ? text.search(this.begun) : text.length;
  }
}

/** Local servers are given keys such as "x", "ollama" or "not-needed", which an answer may well hold by chance. */
function isDistinctive(secret: string): boolean {
  return secret.length >= 12 || (secret.length >= 6 && /\d/.test(secret) && /\D/.test(secret));
}

/** For each character, a pattern for its spellings: plain, percent-encoded, or escaped in JSON, even within JSON. */
function spell(secret: string): string[] {
  return secret.split('').map((character) => {
    const code = character.charCodeAt(0).toString(16).padStart(4, '0');
    const anyCase = (hex: string): string => hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
    const plain = '/"\\'.includes(character) ? `\\\\{0,3}\\u${code}` : `\\u${code}`;
    return `${plain}|\\\\{1,4}u${anyCase(code)}|%${anyCase(code.slice(2))}`;
  });
}
