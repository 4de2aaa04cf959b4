import { isEmptyList, objectsIn, type JsonObject } from '../../../request/json';
import { nearest } from '../../../request/nearest';
import { removal } from '../../mends';
import type { Rule } from '../../rule';
import { errorAt, heeds, isOpenAi } from '../support';

const NEEDS = [
  ['tool_choice', 'tools'],
  ['parallel_tool_calls', 'tools'],
  ['function_call', 'functions'],
] as const;

export const needsTools: Rule = {
  id: 'needs-tools',
  severity: 'error',
  summary: 'Settings for tool calls need tools to call.',
  kinds: ['chat', 'responses'],
  *check(request) {
    const { kind, body, provider } = request;
    if (kind === 'responses' && hasToolsElsewhere(body)) return;
    const strict = kind === 'chat' && isOpenAi(provider);

    let reported = false;
    for (const [field, list] of NEEDS) {
      if (!heeds(request, field) || !isEmptyList(body[list] ?? []) || (kind === 'responses' && list === 'functions'))
        continue;
      // A misspelt list has a finding of its own.
      if (body[list] === undefined && nearest(list, Object.keys(body))) continue;
      const value = body[field];
      const idle = typeof value === 'boolean' || value === 'auto' || value === 'none';
      if (idle && !strict) continue;
      const mend = removal(body, [field]);
      reported = true;
      yield {
        path: [field],
        on: 'key',
        severity: errorAt(['openai'], request.provider),
        message: `"${field}" needs at least one entry in "${list}".`,
        ...(idle ? { fix: mend } : { suggestions: [mend] }),
      };
    }

    if (isEmptyList(body.tools) && !reported && (strict || (kind === 'chat' && provider.id === 'deepseek'))) {
      const message = `${provider.name} has refused an empty list of tools.`;
      yield { path: ['tools'], severity: 'warning', message, fix: removal(body, ['tools']) };
    }
  },
};

/** A Responses request can also get tools from items of its input, or from a saved prompt. */
export function hasToolsElsewhere(body: JsonObject): boolean {
  const bringsTools = (item: JsonObject) => item.tools != null || item.type === 'configuration_update';
  return body.prompt != null || objectsIn(body.input).some(([, item]) => bringsTools(item));
}
