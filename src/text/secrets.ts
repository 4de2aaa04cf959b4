import { findKeys } from './key-forms';
import { replaceSpans, type Span } from './lines';
import { findNamedSecrets, namesSecretIn } from './named-secrets';

export interface Secret extends Span {
  /** What gives it away: the form of a vendor's key, the member that it is the value of, or a label within a text. */
  by: 'form' | 'member' | 'label';
  /** Who issues keys of this form, when the form says. */
  issuer?: string;
}

/** The one rule for what a secret is. The text may be plain, JSON, or JSON that is broken or cut. No two overlap. */
export function findSecrets(text: string): Secret[] {
  const found = findKeys(text).concat(findNamedSecrets(text));

  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}

/** The text with as many `*` as each secret has characters, so that columns stay true and JSON stays JSON. */
export function maskKeys(text: string): string {
  return replaceSpans(text, findSecrets(text), ({ start, end }) => '*'.repeat(end - start));
}

/** False spares `maskKeys` reading the whole text, for one line of it. */
export const mayHoldSecret = (text: string, line: Span): boolean =>
  namesSecretIn(text, line) || findSecrets(text.slice(line.start, line.end)).length > 0;

/**
 * The secrets of a body in strict JSON, to hide if the server repeats them. One that is only labelled within a prompt
 * is left out: it may be what the model is asked to work on.
 */
export function credentialsIn(body: string): string[] {
  const credentials = findSecrets(body).filter(({ by }) => by !== 'label');
  return [...new Set(credentials.map(({ start, end }) => JSON.parse(`"${body.slice(start, end)}"`) as string))];
}
