import { findNodeAtOffset, getNodePath, getNodeValue } from 'jsonc-parser';
import type { JsonObject, Path } from '../json/value';
import type { Span } from '../text/lines';
import { ParsedText } from '../json/parse';

/** A value that is being typed. Its span, quotes included, is what a completion replaces. */
export interface Slot extends Span {
  path: Path;
  /** As much of the request as can be made out, with an empty string in the slot. */
  body: JsonObject;
}

const REACH = 300;
const BEFORE = /"(?:model|name|tool_choice|tool_call_id|call_id)"\s*:\s*("[^"\r\n]*|[\w./:-]*)$/;

/** The value at the cursor, if it is one that we complete. It may be missing, or lack either quote. */
export function slotAt(text: string, cursor: number): Slot | undefined {
  const typed = BEFORE.exec(text.slice(Math.max(0, cursor - REACH), cursor))?.[1];
  if (typed === undefined) return undefined;
  // A quote that comes only after a comma or a brace opens the next key.
  const restOfValue = typed.startsWith('"') ? /^[^"\r\n,}\]]*"|^[\w./:-]*/ : /^"[^"\r\n]*"(?!\s*:)|^[\w./:-]*/;
  const start = cursor - typed.length;
  const end = cursor + restOfValue.exec(text.slice(cursor, cursor + REACH))![0].length;

  const after = text.slice(end);
  const { tree } = new ParsedText(`${text.slice(0, start)}""${/^\s*"/.test(after) ? ',' : ''}${after}`);
  const node = tree && findNodeAtOffset(tree, start);
  if (tree?.type !== 'object' || node?.offset !== start) return undefined;
  return { start, end, path: getNodePath(node), body: getNodeValue(tree) as JsonObject };
}
