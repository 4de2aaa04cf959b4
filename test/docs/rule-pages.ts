import { readFileSync } from 'node:fs';

/** The requests on a rule's page, the flagged one first. A fence names its kind and provider after the language. */
export function examplesOf(id) {
  const fences = readFileSync(`docs/rules/${id}.md`, 'utf8').matchAll(/^```json (\S+) (\S+)\n([^]*?)^```/gm);
  return [...fences].map(([, kind, provider, text]) => ({ kind, provider, text }));
}
