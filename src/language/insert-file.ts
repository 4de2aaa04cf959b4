import { findNodeAtOffset, getNodePath } from 'jsonc-parser';
import { TOOL_OUTPUTS } from '../kinds/responses';
import { applyEdits, insert, Raw, set, type Edit, type WrittenObject } from '../json/edit';
import { asArray, asObject, valueAt, type Json, type JsonObject, type Path } from '../json/value';
import type { Kind } from '../kinds/kind';
import type { ParsedText } from '../json/parse';
import { Refusal } from '../text/refusal';
import { partFor, type Attachment, type Medium } from './file-part';
import { pasteInto } from './paste';

/** The request's text with a file in it: in the message at the cursor if that may hold it, else in the user's last. */
export function withFile(parsed: ParsedText, kind: Kind, cursor: number, file: Attachment): string {
  const body = asObject(parsed.value);
  if (!body) throw new Refusal("Mend the request's JSON first.");
  const node = findNodeAtOffset(parsed.tree!, cursor, true);
  const at = node ? getNodePath(node) : [];
  if (kind === 'completion') return withFileInPrompt(parsed, at[0] === 'prompt' || at[0] === 'suffix', cursor, file);

  const part = partFor(kind, file);
  const field = kind === 'chat' ? 'messages' : 'input';
  const given = body[field];
  if (kind === 'responses' && typeof given === 'string') {
    return applyEdits(parsed, [set([field], [{ role: 'user', content: [...textParts(parsed, kind, [field]), part] }])]);
  }
  if (given != null && !Array.isArray(given)) throw new Refusal(`"${field}" has to be a list first.`);

  const items = asArray(given);
  // An answer that the model is to continue has to stay last.
  const end = items.length - Number(asObject(items.at(-1))?.prefix === true);
  const last = asObject(items[end - 1])?.role === 'user' ? end - 1 : -1;
  for (const index of [at[0] === field ? Number(at[1]) : -1, last]) {
    const key = contentKey(kind, asObject(items[index]), file.medium);
    if (key) return applyEdits(parsed, [addPart(parsed, kind, [field, index, key], at, part)]);
  }
  return applyEdits(parsed, [insert([field, end], { role: 'user', content: [part] })]);
}

/** The member of an item that may hold a medium, if it has one. */
function contentKey(kind: Kind, item: JsonObject | undefined, medium: Medium): string | undefined {
  if (!item) return undefined;
  const isOutput = kind === 'responses' && TOOL_OUTPUTS.includes(item.type);
  const key = isOutput ? 'output' : 'content';
  const takesText = item.role === 'system' || item.role === 'developer' || item.role === 'tool';
  const mayHold = isOutput ? medium !== 'audio' : item.role === 'user' || (medium === 'text' && takesText);
  return mayHold && isContent(item[key]) ? key : undefined;
}

const isContent = (value: Json | undefined): boolean =>
  value == null || typeof value === 'string' || Array.isArray(value);

function addPart(parsed: ParsedText, kind: Kind, content: Path, cursor: Path, part: WrittenObject): Edit {
  const parts = valueAt(parsed.value, content);
  if (!Array.isArray(parts)) return set(content, [...textParts(parsed, kind, content), part]);
  const current = content.every((step, depth) => step === cursor[depth]) ? cursor[content.length] : undefined;
  return insert([...content, typeof current === 'number' ? current + 1 : parts.length], part);
}

/** String content as a part, spelt as it was. */
function textParts(parsed: ParsedText, kind: Kind, path: Path): WrittenObject[] {
  if (!valueAt(parsed.value, path)) return [];
  return [{ type: kind === 'chat' ? 'text' : 'input_text', text: new Raw(parsed.textAt(path)!) }];
}

function withFileInPrompt(parsed: ParsedText, isAtCursor: boolean, cursor: number, file: Attachment): string {
  if (file.medium !== 'text') throw new Refusal(`A completion request holds only text, which ${file.name} is not.`);
  const prompt = parsed.nodeAt(['prompt']);
  if (!prompt || prompt.type === 'null') return applyEdits(parsed, [set(['prompt'], file.data)]);
  const isOnPromptKey = cursor >= prompt.parent!.offset && cursor < prompt.offset;
  const offset = isAtCursor && !isOnPromptKey ? cursor : prompt.offset + prompt.length;
  const { start, end, text } = pasteInto(parsed, [{ start: offset, end: offset }], file.data)[0]!;
  return parsed.text.slice(0, start) + text + parsed.text.slice(end);
}
