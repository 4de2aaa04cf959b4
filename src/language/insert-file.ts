import { findNodeAtOffset, getNodePath } from 'jsonc-parser';
import { TOOL_OUTPUTS } from '../kinds/responses';
import { applyEdits, insert, Raw, set, type WrittenObject } from '../json/edit';
import { asArray, asObject, valueAt, type JsonObject, type Path } from '../json/value';
import { APIS } from '../kinds';
import type { Medium } from '../kinds/api';
import type { Kind } from '../kinds/kind';
import type { ParsedText } from '../json/parse';
import { Refusal } from '../text/refusal';
import type { Attachment } from './attachment';
import { pasteInto } from './paste';
import { startsWith } from './skeleton';

/** How a kind writes content as parts. */
interface PartSyntax {
  textType: string;
  media(file: Attachment, url: string): Record<Medium, WrittenObject>;
  /** The types of item that hold parts in `output`. */
  outputs?: readonly unknown[];
  /** One string may stand for the whole conversation. */
  takesString?: boolean;
}

/** A kind that has none holds only a prompt. */
const SYNTAXES: Record<Kind, PartSyntax | undefined> = {
  chat: {
    textType: 'text',
    media: ({ name, mediaType, data }, url) => ({
      image: { type: 'image_url', image_url: { url } },
      file: { type: 'file', file: { filename: name, file_data: url } },
      audio: { type: 'input_audio', input_audio: { format: mediaType === 'audio/wav' ? 'wav' : 'mp3', data } },
    }),
  },
  completion: undefined,
  responses: {
    textType: 'input_text',
    media: ({ name }, url) => ({
      image: { type: 'input_image', image_url: url },
      file: { type: 'input_file', filename: name, file_data: url },
      audio: { type: 'input_audio', audio_url: url },
    }),
    outputs: TOOL_OUTPUTS,
    takesString: true,
  },
};

/** The request's text with a file in it: in the message at the cursor if that may hold it, else in the user's last. */
export function withFile(parsed: ParsedText, kind: Kind, cursor: number, file: Attachment): string {
  const body = asObject(parsed.value);
  if (!body) throw new Refusal("Fix the request's JSON first.");
  const node = findNodeAtOffset(parsed.tree!, cursor, true);
  const at = node ? getNodePath(node) : [];
  const syntax = SYNTAXES[kind];
  if (!syntax) return withFileInPrompt(parsed, at[0] === 'prompt' || at[0] === 'suffix', cursor, file);

  const { medium, mediaType, data } = file;
  const textPart = (text: string | Raw) => ({ type: syntax.textType, text });
  const part = medium === 'text' ? textPart(data) : syntax.media(file, `data:${mediaType};base64,${data}`)[medium];
  // String content becomes a part, spelt as it was.
  const afterText = (path: Path) => (valueAt(body, path) ? [textPart(new Raw(parsed.textAt(path)!)), part] : [part]);
  const field = APIS[kind].inputField;
  const given = body[field];
  if (syntax.takesString && typeof given === 'string') {
    return applyEdits(parsed, [set([field], [{ role: 'user', content: afterText([field]) }])]);
  }
  if (given != null && !Array.isArray(given)) throw new Refusal(`"${field}" has to be a list first.`);

  const items = asArray(given);
  // An answer that the model is to continue has to stay last.
  const end = items.length - Number(asObject(items.at(-1))?.prefix === true);
  const last = asObject(items[end - 1])?.role === 'user' ? end - 1 : -1;
  for (const index of [at[0] === field ? Number(at[1]) : -1, last]) {
    const key = contentKey(syntax, asObject(items[index]) ?? {}, file);
    if (!key) continue;
    const path = [field, index, key];
    const parts = valueAt(body, path);
    if (!Array.isArray(parts)) return applyEdits(parsed, [set(path, afterText(path))]);
    const current = startsWith(at, path) ? at[path.length] : undefined;
    return applyEdits(parsed, [insert([...path, typeof current === 'number' ? current + 1 : parts.length], part)]);
  }
  return applyEdits(parsed, [insert([field, end], { role: 'user', content: [part] })]);
}

/** The member of an item that may hold a medium, if it has one. */
function contentKey({ outputs }: PartSyntax, item: JsonObject, { medium }: Attachment): string | undefined {
  const isOutput = outputs?.includes(item.type);
  const key = isOutput ? 'output' : 'content';
  const takesText = item.role === 'system' || item.role === 'developer' || item.role === 'tool';
  const mayHold = isOutput ? medium !== 'audio' : item.role === 'user' || (medium === 'text' && takesText);
  const content = item[key];
  return mayHold && (content == null || typeof content === 'string' || Array.isArray(content)) ? key : undefined;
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
