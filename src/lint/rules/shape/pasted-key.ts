import { findNodeAtOffset, getNodePath } from 'jsonc-parser';
import { asObject, type Path } from '../../../request/json';
import type { ParsedText } from '../../../request/parse';
import { findKeys } from '../../../request/secrets';
import type { Report, Request, Rule } from '../../rule';
import { toolsOf } from '../schemas/tools';

const SECRET_HEADER = /auth|key|token|secret|password|cookie/i;
const PLACEHOLDER = /[<{$*]|\.\.\.|your|xxx|todo|redacted|placeholder|example|dummy|fake|replace/i;
const SHORTEST_SECRET = 12;
/** Finding the path of each key reads much of the file. */
const MOST_REPORTED = 100;

export const pastedKey: Rule = {
  id: 'pasted-key',
  severity: 'warning',
  summary: 'A request file should hold no API key or other secret.',
  check(request) {
    const keys = keysIn(request.parsed);
    return request.kind === 'responses' ? [...keys, ...mcpSecrets(request)] : keys;
  },
};

/** Reads only the text, so it also serves a file that does not parse. */
export function keysIn(parsed: ParsedText): Report[] {
  const keys = findKeys(parsed.text).slice(0, MOST_REPORTED);
  return keys.map(({ start, end, issuer }) => ({
    path: pathAt(parsed, start),
    span: { start, end },
    message: `This looks like an API key${issuer ? ` from ${issuer}` : ''}. Remove it, and revoke it if the file has been shared.`,
  }));
}

/** The path of what encloses an offset, stopping short of a member that is named by a key: paths are printed. */
function pathAt({ tree }: ParsedText, offset: number): Path {
  const node = tree && findNodeAtOffset(tree, offset);
  const path = node ? getNodePath(node) : [];
  const leak = path.findIndex((step) => findKeys(String(step)).length > 0);
  return leak === -1 ? path : path.slice(0, leak);
}

function* mcpSecrets(request: Request): Iterable<Report> {
  const message =
    'This secret is written in the file. Leave a placeholder, and pass the real one with "llmreq run --set".';
  for (const { type, definition, path } of toolsOf(request)) {
    if (type !== 'mcp') continue;
    if (isLiteralSecret(definition.authorization)) yield { path: [...path, 'authorization'], message };
    for (const [name, value] of Object.entries(asObject(definition.headers) ?? {})) {
      if (SECRET_HEADER.test(name) && isLiteralSecret(value)) yield { path: [...path, 'headers', name], message };
    }
  }
}

function isLiteralSecret(value: unknown): boolean {
  if (typeof value !== 'string') return false;
  const secret = value.replace(/^(bearer|basic|token) /i, '');
  const isWords = /^([a-z_ -]+|[A-Z_ -]+)$/.test(secret);
  // One that has a known form is reported as such.
  return secret.length >= SHORTEST_SECRET && !PLACEHOLDER.test(secret) && !isWords && findKeys(value).length === 0;
}
