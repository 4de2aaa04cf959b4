import { set } from '../../../json/edit';
import { isObject, valueAt, type Json, type Path } from '../../../json/value';
import { quote } from '../../../text/wording';
import type { Request, Rule } from '../../rule';
import { isPlainName, toPlainName } from './names';

export const functionName: Rule = {
  id: 'function-name',
  severity: 'error',
  summary: 'The name of a function or an output format has only letters, digits, "_" and "-", and a limited length.',
  on: ['tools', 'items', 'schemas'],
  *check(request) {
    const report = (name: string, paths: Path[], longest: number) => {
      const plain = toPlainName(name, longest);
      const suggestions = plain ? [{ title: `Rename to "${plain}"`, edits: paths.map((at) => set(at, plain)) }] : [];
      return { path: paths[0]!, message: describe(name, longest), suggestions, covers: paths };
    };

    const { longestName: longest = request.api.longestName } = request.profile.dialect;
    for (const [name, paths] of badNames(request, longest)) yield report(name, paths, longest);
    const { format, path } = request.format ?? {};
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
  for (const { type, definition, definitionPath } of request.tools) {
    if (type === 'function' || type === 'custom' || type === 'namespace') note(definition.name, definitionPath);
  }
  for (const { call, path } of request.calls) note(call.name, path);
  for (const { item, path } of request.items) {
    if (isObject(item.function_call)) note(item.function_call.name, [...path, 'function_call']);
    if (item.role === 'function' || (item.role === 'tool' && item.name === '')) note(item.name, path);
  }
  if (uses.size === 0) return uses;

  const choice = ['tool_choice', ...request.api.membersPath('function'), 'name'];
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
