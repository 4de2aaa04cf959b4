import type { Destination } from '../providers/destination';
import { isObject, type Json } from '../request/json';
import { maskKeys } from '../request/secrets';
import { Spelling } from './spelling';

export const HIDDEN = '[key hidden]';

const SECRET_PARAMETER = /(key|token|secret|password|signature|^sig|^code)$/i;
const CALLED_A_KEY = /(key|token|bearer|password)\b.{0,20}$/i;

/** Hides what a request carries in confidence: its key, any in its URL's query, and a proxy's password. */
export class Redactor {
  private readonly distinctive: Spelling[];
  private readonly ordinary: Spelling[];

  constructor({ key, endpoint }: Destination, others: string[] = []) {
    const inQuery = [...new URL(endpoint.baseUrl).searchParams].filter(([name]) => SECRET_PARAMETER.test(name));
    const spellings = [key?.value ?? '', ...inQuery.map(([, value]) => value), ...others]
      .filter(Boolean)
      .sort((a, b) => b.length - a.length)
      .map((secret) => new Spelling(secret));
    this.distinctive = spellings.filter(isDistinctive);
    this.ordinary = spellings.filter((spelling) => !isDistinctive(spelling));
  }

  hide(text: string): string {
    return this.distinctive.reduce((rest, spelling) => spelling.replace(rest, () => HIDDEN), text);
  }

  /** Keeps the text's length, so that columns stay true. */
  mask(text: string): string {
    return this.distinctive.reduce(
      (rest, spelling) => spelling.replace(rest, ({ start, end }) => '*'.repeat(end - start)),
      text,
    );
  }

  /** Also hides whatever has the form of some vendor's key. */
  hideAnyKey(text: string): string {
    return maskKeys(this.hide(text));
  }

  /** An error is no answer, so even a key that is an ordinary word goes, where the words before it call it a key. */
  hideInError(text: string): string {
    const hideWord = (rest: string, spelling: Spelling): string =>
      spelling.replace(rest, ({ start, end }) => {
        const before = rest.slice(Math.max(0, start - 30), start);
        const isWholeWord = !/[\w-]/.test(before.slice(-1) + rest.charAt(end));
        return isWholeWord && CALLED_A_KEY.test(before) ? HIDDEN : rest.slice(start, end);
      });
    return this.ordinary.reduce(hideWord, this.hideAnyKey(text));
  }

  hideInUrl(url: string): string {
    return this.hideAnyKey(url).replace(/([?&])([^=&]+)=[^&]+/g, (pair, mark: string, name: string) =>
      SECRET_PARAMETER.test(name) ? `${mark}${name}=${HIDDEN}` : pair,
    );
  }

  hideInJson<T extends Json | undefined>(value: T): T {
    if (typeof value === 'string') return this.hide(value) as T;
    if (Array.isArray(value)) return value.map((item) => this.hideInJson(item)) as T;
    if (!isObject(value)) return value;
    const members = Object.entries(value).map(([name, member]) => [this.hide(name), this.hideInJson(member)]);
    return Object.fromEntries(members) as T;
  }

  /** Where the end of a text could be the start of a secret; its length if nowhere. */
  doubtfulFrom(text: string): number {
    return this.distinctive.reduce((from, spelling) => Math.min(from, spelling.begunAt(text)), text.length);
  }
}

/** Local servers are given keys such as "x", "ollama" or "not-needed", which an answer may well hold by chance. */
function isDistinctive({ secret }: Spelling): boolean {
  return secret.length >= 12 || (secret.length >= 6 && /\d/.test(secret) && /\D/.test(secret));
}
