import { remove } from '../../../request/edit';
import { asString, objectsIn, type JsonObject } from '../../../request/json';
import type { Report, Request, Rule } from '../../rule';
import { quote, VALIDATORS } from '../support';

/** The tools that OpenAI runs itself, and only through Responses. */
const HOSTED =
  /^(web_search.*|file_search|code_interpreter|image_generation|computer.*|mcp|(local_)?shell|apply_patch|tool_search|namespace)$/;

export const unsupportedTool: Rule = {
  id: 'unsupported-tool',
  severity: 'error',
  summary: 'A tool must be of a type that the provider takes at this endpoint.',
  kinds: ['chat', 'responses'],
  providers: VALIDATORS,
  *check(request) {
    for (const [index, tool] of objectsIn(request.body.tools)) {
      const verdict = judge(tool, request);
      if (!verdict) continue;
      const path = ['tools', index];
      const suggestions = [{ title: 'Remove this tool', edits: [remove(path)] }];
      yield { ...verdict, path: [...path, 'type'], suggestions, explains: verdict.severity ? [] : [path] };
    }
  },
};

function judge(tool: JsonObject, { kind, provider, body }: Request): Pick<Report, 'message' | 'severity'> | undefined {
  const type = asString(tool.type) ?? '';
  if (type !== 'custom' && !HOSTED.test(type)) return undefined;
  if (provider.id !== 'deepseek') {
    if (kind === 'responses' || type === 'custom') return undefined;
    return { message: `${quote(type)} is a tool of the Responses API. Chat takes "function" and "custom" tools.` };
  }
  if (kind === 'chat') return { message: 'DeepSeek takes only "function" tools in chat.' };
  if (type === 'custom') {
    return tool.name === 'apply_patch'
      ? undefined
      : { message: 'The only "custom" tool that DeepSeek takes is "apply_patch".' };
  }
  if (!type.startsWith('web_search'))
    return { message: `DeepSeek ignores a ${quote(type)} tool.`, severity: 'warning' };
  const isFlash = asString(body.model)?.includes('flash');
  return isFlash
    ? { message: "DeepSeek's Flash model is reported to ignore web search.", severity: 'warning' }
    : undefined;
}
