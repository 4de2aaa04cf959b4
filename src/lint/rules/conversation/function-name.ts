import { set } from '../../../request/edit';
import { isObject, valueAt, type Json, type Path } from '../../../request/json';
import type { Request, Rule } from '../../rule';
import { formatOf } from '../schemas/schemas';
import { toolsOf } from '../schemas/tools';
import { errorAt, isOpenAi, quote, VALIDATORS } from '../support';
import { isPlainName, toPlainName } from './names';
import { functionCallsOf, turnsOf } from './turns';

export const functionName: Rule = {
  id: 'function-name',
  severity: 'error',
  summary: 'The name of a function or an output format has only letters, digits, "_" and "-", and a limited length.',
  kinds: ['chat', 'responses'],
  *check(request) {
    const { kind, provider } = request;
    const severity = errorAt(VALIDATORS, provider);
    const report = (name: string, paths: Path[], longest: number) => {
      const plain = toPlainName(name, longest);
      const suggestions = plain ? [{ title: `Rename to "${plain}"`, edits: paths.map((at) => set(at, plain)) }] : [];
      return { path: paths[0]!, message: describe(name, longest), severity, suggestions, explains: paths };
    };

    const longest = kind === 'chat' && provider.id !== 'deepseek' ? 64 : 128;
    for (const [name, paths] of badNames(request, longest)) yield report(name, paths, longest);
    for (const { type, definition, definitionPath } of isOpenAi(provider) ? toolsOf(request) : []) {
      if (type !== 'function' || definition.name !== 'python') continue;
      const message = `${provider.name} is reported to keep the name "python" for some models' own tool.`;
      yield { path: [...definitionPath, 'name'], message, severity: 'warning' };
    }

    const { format, path } = formatOf(request) ?? {};
    if (path && isBad(format?.name, 64)) yield report(format.name, [[...path, 'name']], 64);
  },
};

const isBad = (name: Json | undefined, longest: number): name is string =>
  typeof name === 'string' && (!isPlainName(name) || name.length > longest);

/** Each bad name with all its uses, so that it gets one finding and one renaming. */
function badNames(request: Request, longest: number): Map<string, Path[]> {
  const uses = new Map<string, Path[]>();
  const note = (name: Json | undefined, holder: Path): void => {
    if (!isBad(name, longest)) return;
    const path = [...holder, 'name'];
    if (!uses.get(name)?.push(path)) uses.set(name, [path]);
  };
  for (const { type, definition, definitionPath } of toolsOf(request)) {
    if (type === 'function' || type === 'custom' || type === 'namespace') note(definition.name, definitionPath);
  }
  for (const { invocation, invocationPath } of functionCallsOf(request)) note(invocation.name, invocationPath);
  for (const { item, path } of request.kind === 'chat' ? turnsOf(request) : []) {
    if (isObject(item.function_call)) note(item.function_call.name, [...path, 'function_call']);
    if (item.role === 'function' || (item.role === 'tool' && item.name === '')) note(item.name, path);
  }

  const choice = request.kind === 'chat' ? ['tool_choice', 'function', 'name'] : ['tool_choice', 'name'];
  const chosen = valueAt(request.body, choice);
  if (typeof chosen === 'string') uses.get(chosen)?.push(choice);
  return uses;
}

function describe(name: string, longest: number): string {
  if (name === '') return 'The name cannot be empty.';
  const stray = /[^\w-]/u.exec(name)?.[0];
  if (stray === undefined) return `This name has ${name.length} characters; the limit is ${longest}.`;
  return `A name cannot contain ${quote(stray)}: only letters, digits, "_" and "-".`;
}
