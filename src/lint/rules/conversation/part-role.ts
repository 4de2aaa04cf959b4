import { remove, set } from '../../../request/edit';
import type { Provider } from '../../../providers/providers';
import { asObject, asString, type JsonObject } from '../../../request/json';
import type { Report, Rule } from '../../rule';
import { errorAt, isOpenAi, VALIDATORS } from '../support';
import { partsOf, type Part } from './parts';

const CHAT_MEDIA = new Map<unknown, string>([
  ['image_url', 'An image'],
  ['input_audio', 'Audio'],
  ['file', 'A file'],
]);
const RESPONSES_MEDIA = new Map<unknown, string>([
  ['input_image', 'An image'],
  ['input_audio', 'Audio'],
  ['input_file', 'A file'],
]);
const INPUT_ROLES = new Set<unknown>(['user', 'system', 'developer', 'tool']);

export const partRole: Rule = {
  id: 'part-role',
  severity: 'error',
  summary: 'Each type of content part belongs to certain roles.',
  kinds: ['chat', 'responses'],
  about: partsOf,
  *check(request) {
    const judge = request.kind === 'chat' ? judgeInChat : judgeInResponses;
    for (const part of partsOf(request)) {
      const report = judge(part, request.provider);
      if (report) yield report;
    }
  },
};

function judgeInChat({ part, path, role }: Part, provider: Provider): Report | undefined {
  const medium = CHAT_MEDIA.get(part.type);
  if (provider.id === 'deepseek' && (part.type === 'input_audio' || holdsDocument(part))) {
    return { path: [...path, 'type'], message: 'DeepSeek is known to take only text and images.', severity: 'warning' };
  }
  if (!medium || role === 'user' || (role !== 'assistant' && !INPUT_ROLES.has(role))) return undefined;
  // Several servers let a tool return an image.
  if (role === 'tool' && !isOpenAi(provider)) return undefined;
  return {
    path: [...path, 'type'],
    message: `${medium} belongs in a "user" message, not in one with the role "${role}".`,
    severity: errorAt(VALIDATORS, provider),
    explains: [path],
  };
}

const holdsDocument = ({ file }: JsonObject): boolean =>
  /^data:(application|text)\//.test(asString(asObject(file)?.file_data) ?? '');

function judgeInResponses({ part, path, role }: Part, provider: Provider): Report | undefined {
  if (!isOpenAi(provider)) return undefined;
  if (role === 'assistant' && RESPONSES_MEDIA.has(part.type)) {
    const message = `${RESPONSES_MEDIA.get(part.type)} cannot be part of an assistant message, which holds only text.`;
    return { path: [...path, 'type'], message, explains: [path] };
  }
  const isWrong =
    role === 'assistant' ? part.type === 'input_text' : INPUT_ROLES.has(role) && part.type === 'output_text';
  if (!isWrong) return undefined;

  const type = role === 'assistant' ? 'output_text' : 'input_text';
  const at = [...path, 'type'];
  const leftovers = role === 'assistant' ? [] : [remove([...path, 'annotations']), remove([...path, 'logprobs'])];
  return {
    path: at,
    message: `Text ${role === 'tool' ? "in a tool's output" : `from the role "${role}"`} has the type "${type}".`,
    fix: { title: `Use "${type}"`, edits: [set(at, type), ...leftovers] },
    explains: [path],
  };
}
