import { currentDate, requestOf } from '../lint/lint';
import { pastedKey } from '../lint/rules/shape/pasted-key';
import { PROVIDERS } from '../providers/providers';
import type { Path } from '../request/json';
import type { Kind } from '../request/kind';
import type { ParsedText } from '../request/parse';

/** The places where lint would warn of a key or another secret, such as an MCP server's token. */
export function secretsIn(parsed: ParsedText, kind: Kind): Path[] {
  const request = requestOf(parsed, { kind, provider: PROVIDERS.generic, today: currentDate() });
  return [...pastedKey.check(request)].map(({ path }) => path);
}
