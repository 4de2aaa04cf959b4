import type { Part } from '../../../kinds/api';
import { move, remove, set, type Edit } from '../../../json/edit';
import { asObject, asString, isObject } from '../../../json/value';
import type { Report, Request, Rule } from '../../rule';
import { unwrap, wrap } from './reshape';

/** A part in the wrong shape: what to say, and the edits that reshape it where they are known. */
interface Mismatch {
  message: string;
  edits?: Edit[];
  /** Where the mistake is, if not in the type. */
  key?: string;
}

export const partShape: Rule = {
  id: 'part-shape',
  severity: 'error',
  summary: "A content part must not be in another API's shape.",
  on: ['parts'],
  *check(request) {
    const check = request.kind === 'chat' ? inChat : inResponses;
    for (const part of request.parts) {
      const mismatch = fromAnthropic(part, request) ?? check(part);
      if (mismatch) yield toReport(mismatch, part);
    }
  },
};

function toReport({ message, edits, key = 'type' }: Mismatch, { path }: Part): Report {
  return {
    path: [...path, key],
    message,
    severity: key === 'type' ? undefined : 'error',
    fix: edits && { title: 'Reshape the part', edits },
    covers: [path],
  };
}

function inChat({ part, path }: Part): Mismatch | undefined {
  const retype = (type: string, edits: Edit[] | undefined): Mismatch => ({
    message: `"${asString(part.type)}" belongs to Responses. In chat this part has the type "${type}".`,
    edits: edits && [set([...path, 'type'], type), ...edits],
  });
  const url = [...path, 'image_url'];
  switch (part.type) {
    case 'input_text':
    case 'output_text':
      return retype('text', [remove([...path, 'annotations']), remove([...path, 'logprobs'])]);
    case 'input_image':
      if (isObject(part.image_url)) return retype('image_url', []);
      if (typeof part.image_url !== 'string') return retype('image_url', undefined);
      return retype('image_url', [set(url, { url: part.image_url }), ...wrap(part, path, 'image_url', ['detail'])]);
    case 'input_file':
      if (isObject(part.file)) return retype('file', []);
      return retype(
        'file',
        part.file_url == null ? wrap(part, path, 'file', ['filename', 'file_data', 'file_id']) : undefined,
      );
    default:
      return undefined;
  }
}

function inResponses({ part, path, role }: Part): Mismatch | undefined {
  const retype = (type: string, edits: Edit[] | undefined): Mismatch => ({
    message: `"${asString(part.type)}" belongs to Chat Completions. In Responses this part has the type "${type}".`,
    edits: edits && [set([...path, 'type'], type), ...edits],
  });
  const flattenImage = (): Edit[] | undefined => {
    if (!isObject(part.image_url)) return [];
    const { url, detail } = part.image_url;
    const moveDetail = detail === undefined ? [] : [move([...path, 'image_url', 'detail'], [...path, 'detail'])];
    return typeof url === 'string' ? [...moveDetail, set([...path, 'image_url'], url)] : undefined;
  };
  switch (part.type) {
    case 'text':
      return retype(role === 'assistant' ? 'output_text' : 'input_text', []);
    case 'image_url':
      return retype('input_image', flattenImage());
    case 'file':
      return retype('input_file', isObject(part.file) ? unwrap(part, path, 'file')?.edits : []);
    case 'input_image':
      if (!isObject(part.image_url)) return undefined;
      return {
        key: 'image_url',
        message: 'In Responses "image_url" is the URL itself, not an object.',
        edits: flattenImage(),
      };
    default:
      return undefined;
  }
}

function fromAnthropic({ part, path }: Part, { kind }: Request): Mismatch | undefined {
  const isChat = kind === 'chat';
  const mismatch = (instead: string, edits?: Edit[]): Mismatch => ({
    message: `"${asString(part.type)}" belongs to Anthropic's own API. Here ${instead}.`,
    edits,
  });
  if (part.type === 'tool_use') return mismatch(`a call is ${isChat ? 'in "tool_calls"' : 'a "function_call" item'}`);
  if (part.type === 'tool_result')
    return mismatch(`a result is a ${isChat ? '"tool" message' : '"function_call_output" item'}`);
  const source = asObject(part.source);
  if (!source) return undefined;
  if (part.type === 'document') return mismatch(`a document is a part of type "${isChat ? 'file' : 'input_file'}"`);
  if (part.type !== 'image') return undefined;

  const type = isChat ? 'image_url' : 'input_image';
  const { media_type: mediaType, data } = source;
  const url =
    typeof mediaType === 'string' && typeof data === 'string'
      ? `data:${mediaType};base64,${data}`
      : asString(source.url);
  const edits = [
    set([...path, 'type'], type),
    set([...path, 'image_url'], isChat ? { url } : (url ?? ''), 'type'),
    remove([...path, 'source']),
  ];
  return mismatch(`an image is a part of type "${type}"`, url === undefined ? undefined : edits);
}
