import { tryParse, type ParsedText } from '../json/parse';
import type { Span } from '../text/lines';
import { withLineFeeds } from './paste';
import { escape, spanWithinString } from './strings';

/**
 * Pasted text as a string must hold it. Undefined outside a string, or where escaping changes nothing. Text that
 * is valid as it is does not need it, and was probably copied from another string.
 */
export function escapedPaste(
  parsed: ParsedText,
  selection: Span,
  pasted: string,
): { text: string; isNeeded: boolean } | undefined {
  const text = escape(withLineFeeds(pasted));
  const within = text === pasted ? undefined : spanWithinString(parsed, selection);
  if (within?.start !== selection.start || within.end !== selection.end) return undefined;
  return { text, isNeeded: tryParse(`"${pasted}"`) === undefined };
}
