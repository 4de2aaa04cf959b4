import { quote } from 'shlex';
import { jsonNotation, layOut } from '../layout';
import type { Program } from './program';

/** For a POSIX shell. In a quoted here-document nothing is special, and no limit on arguments applies. */
export function asCurl({ url, headers, keyHeader, keyVariable, needsKey, parsed, body }: Program): string {
  const key = keyHeader ? `$${keyVariable}` : `Bearer $${keyVariable}`;
  // curl leaves out a header that has no value, unless a semicolon stands for its colon.
  const keyValue = needsKey ? ` ${key}` : `\${${keyVariable}:+ ${key}}`;
  const lines = [
    `curl ${quote(url.href)}`,
    '--fail-with-body',
    ...(/[[\]{}]/.test(url.href) ? ['--globoff'] : []),
    ...(body.stream === true ? ['--no-buffer'] : []),
    `-H 'Content-Type: application/json'`,
    `-H "${keyHeader ?? 'Authorization'}:${keyValue}"`,
    ...Object.entries(headers).map(([name, value]) => `-H ${quote(value === '' ? `${name};` : `${name}: ${value}`)}`),
    `--data-binary @- <<'JSON'`,
  ];
  return `${lines.join(' \\\n  ')}\n${layOut(parsed.tree!, jsonNotation(parsed.text))}\nJSON\n`;
}
