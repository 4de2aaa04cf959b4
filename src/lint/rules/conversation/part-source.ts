import { remove } from '../../../request/edit';
import { asObject, asString } from '../../../request/json';
import { nearest } from '../../../request/nearest';
import type { Kind } from '../../../request/kind';
import type { Rule } from '../../rule';
import { ifUnread } from '../shape/reshape';
import { errorAt, isOpenAi, OPENAI } from '../support';
import { isWebUrl } from './inline-data';
import { partsOf } from './parts';

const SOURCES: Partial<Record<Kind, Map<unknown, string[]>>> = {
  chat: new Map([['file', ['file_data', 'file_id']]]),
  responses: new Map([
    ['input_image', ['image_url', 'file_id']],
    ['input_file', ['file_data', 'file_id', 'file_url']],
    ['input_audio', ['audio_url', 'file_id']],
  ]),
};

export const partSource: Rule = {
  id: 'part-source',
  severity: 'error',
  summary: 'An image, file or audio part takes exactly one source.',
  kinds: ['chat', 'responses'],
  about: partsOf,
  *check(request) {
    const isChat = request.kind === 'chat';
    const severity = errorAt(OPENAI, request.provider);
    for (const { part, path } of partsOf(request)) {
      const sources = SOURCES[request.kind]?.get(part.type);
      const holder = isChat ? asObject(part.file) : part;
      if (!sources || !holder || holder.input_audio !== undefined) continue;
      const at = isChat ? [...path, 'file'] : path;
      const given = sources.filter((source) => holder[source] != null);
      const choice = sources.map((source) => `"${source}"`).join(', ');

      if (given.length === 0) {
        // A misspelt source, or one that only the other kind has, is reported as an unknown field.
        const isMisspelt = Object.keys(holder).some(
          (key) => !sources.includes(key) && (key === 'file_url' || nearest(key, sources)),
        );
        if (!isMisspelt) yield { path: [...at, sources[0]!], message: `This part needs one of ${choice}.`, severity };
      } else if (given.length > 1) {
        const keepOnly = (kept: string) =>
          given.filter((source) => source !== kept).map((source) => remove([...at, source]));
        const suggestions = given.map((kept) => ({ title: `Keep "${kept}"`, edits: keepOnly(kept) }));
        yield {
          path: [...at, given[1]!],
          on: 'key',
          message: `This part takes only one of ${choice}.`,
          severity,
          suggestions,
        };
      } else if (given[0] === 'file_url' && typeof holder.file_url === 'string' && !isWebUrl(holder.file_url)) {
        const message =
          '"file_url" is an http(s) address. Inline data goes in "file_data", and local files are not read.';
        yield { path: [...at, 'file_url'], message, severity: 'warning' };
      } else if (given[0] === 'file_id' && isOpenAi(request.provider) && /[./]/.test(asString(holder.file_id) ?? '')) {
        const message = '"file_id" is the id that an upload returned, not a name or an address.';
        yield { path: [...at, 'file_id'], message, severity: 'warning' };
      } else if (!isChat && given[0] !== 'file_data' && part.type === 'input_file' && holder.filename != null) {
        yield {
          path: [...at, 'filename'],
          on: 'key',
          message: `"filename" goes with "file_data". OpenAI is reported to refuse it beside "${given[0]}".`,
          severity: 'warning',
          ...ifUnread({ title: 'Remove "filename"', edits: [remove([...at, 'filename'])] }, request),
        };
      }
    }
  },
};
