import { DIALECTS } from '../../providers/dialects';
import type { Provider, ProviderId } from '../../providers/providers';
import { maskKeys } from '../../request/secrets';
import type { Request, Severity } from '../rule';

/** Those who run OpenAI's own server, and so refuse what it refuses. */
export const OPENAI: readonly ProviderId[] = ['openai', 'azure'];

/** Those known to check a body's structure closely: its schemas, names, roles, and the pairing of calls and results. */
export const VALIDATORS: readonly ProviderId[] = [...OPENAI, 'deepseek'];

export const isOpenAi = ({ id }: Provider): boolean => OPENAI.includes(id);

/** For what is a mistake anywhere, but is known to be refused only by some. */
export function errorAt(refusers: readonly ProviderId[], { id }: Provider): Severity {
  return refusers.includes(id) ? 'error' : 'warning';
}

/** The user's own text, fit for one line of a message. */
export function quote(text: string): string {
  // Masked before it is cut, while a key can still be told by its length.
  const masked = maskKeys(text);
  return JSON.stringify(masked.length > 50 ? `${masked.slice(0, 47)}...` : masked);
}

/** Lets the rules share one walk over a request. */
export function oncePerRequest<T>(walk: (request: Request) => T): (request: Request) => T {
  let last: { request: Request; result: T } | undefined;
  return (request) => {
    if (last?.request !== request) last = { request, result: walk(request) };
    return last.result;
  };
}

/** Whether a field is set and means something to the provider. If it means nothing, the provider's rules say so. */
export function heeds({ kind, body, provider }: Request, field: string): boolean {
  const { refusedFields, ignoredFields } = DIALECTS[provider.id];
  return body[field] != null && !refusedFields?.[kind]?.includes(field) && !ignoredFields?.[kind]?.includes(field);
}

/** The length of a text as servers count it, which is never more than its length in UTF-16 units. */
export const codePoints = (text: string): number => text.replace(/[\uDC00-\uDFFF]/g, '').length;
