import { isObject, placeOf, valueAt, type Json, type ParsedText, type Path } from '../../json';
import { oncePer, sha256, type Span } from '../../text';
import { linesOf, type Fingerprint } from '../../workspace';
import type { Checked, PlacedFinding } from '../check';

/** Lines, indexes and the message have no part in it. A message changes with the date, and from release to release. */
export function fingerprintOf({ excerpt, request }: Checked, finding: PlacedFinding): Fingerprint {
  const { rule, severity, path, inBody } = finding;
  const lines = linesOf(excerpt);
  const line = () => lines.spanOf(lines.positionAt(finding.start).line);
  const wordsAt = ({ start, end }: Span): string => wordsIn(excerpt.text.slice(start, end));
  const context = request ? digestOfBody(request.parsed) : shortDigest(wordsAt(line()));

  const subject = (): Json => {
    // Another secret in its place must be a new finding, but a weak one could be guessed from a digest of it alone.
    if (rule === 'pasted-key') return context;
    // Nothing of such a file is checked, so it must not stay accepted when it breaks in another way.
    if (rule === 'unreadable') return wordsIn(finding.message);
    // To accept a shutdown that is ahead is not to accept a program that has stopped working.
    if (finding.hasShutDown) return [wordsAt(finding), 'shut down'];
    return request && inBody && request.parsed.value ? valueAtFault(request.parsed, path, inBody) : wordsAt(finding);
  };
  return { rule, severity, mistake: shortDigest([rule, placeOf(path), subject()]), context };
}

/** Null for a field that is wrong whatever its value, and for a list or an object, which holds much that is right. */
function valueAtFault(body: ParsedText, path: Path, { start }: Span): Json {
  const value = valueAt(body.value, path);
  return value === undefined || typeof value === 'object' || start < body.locate(path).start ? null : value;
}

const digestOfBody = oncePer(({ value, text }: ParsedText) => shortDigest(value ?? wordsIn(text)));

/** What formatters leave alone. */
const wordsIn = (text: string): string => text.replace(/[\s"'`,;\uFEFF]+/g, '');

const shortDigest = (value: Json): string => sha256(JSON.stringify(value, sortingKeys)).slice(0, 12);

const sortingKeys = (_key: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
