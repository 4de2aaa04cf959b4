import { remove } from '../../../request/edit';
import { asObject } from '../../../request/json';
import { nearest } from '../../../request/nearest';
import type { Kind } from '../../../request/kind';
import type { Rule } from '../../rule';
import { errorAt, OPENAI } from '../support';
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
        const isMisspelt = Object.keys(holder).some((key) => !sources.includes(key) && nearest(key, sources));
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
      } else if (!isChat && given[0] !== 'file_data' && part.type === 'input_file' && holder.filename != null) {
        yield {
          path: [...at, 'filename'],
          on: 'key',
          message: `"filename" goes with "file_data". OpenAI is reported to refuse it beside "${given[0]}".`,
          severity: 'warning',
          fix: { title: 'Remove "filename"', edits: [remove([...at, 'filename'])] },
        };
      }
    }
  },
};
