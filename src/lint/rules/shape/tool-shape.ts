import { move, rename, set } from '../../../json/edit';
import { isObject, objectsIn, type JsonObject, type Path } from '../../../json/value';
import type { Report, Request, Rule } from '../../rule';
import { unwrap, wrap } from './reshape';

const DEFINING = ['name', 'description', 'parameters', 'strict', 'format'];
/** What Anthropic's API and MCP call the parameters. */
const SCHEMA_KEYS = ['input_schema', 'inputSchema'];

export const toolShape: Rule = {
  id: 'tool-shape',
  severity: 'error',
  summary: 'A tool is nested in chat and flat in Responses, and calls its schema "parameters".',
  on: ['tools', 'items'],
  *check(request) {
    const check = request.kind === 'chat' ? inChat : inResponses;
    for (const [index, tool] of objectsIn(request.body.tools)) {
      const report = fromGemini(tool, ['tools', index]) ?? check(tool, ['tools', index], request);
      if (report) yield report;
    }
    if (request.kind === 'chat') yield* flatCalls(request);
  },
};

/** The type of a tool that the client runs; the other tools have shapes of their own. */
function callableType({ type }: JsonObject): string | undefined {
  if (type === undefined) return 'function';
  return type === 'function' || type === 'custom' ? type : undefined;
}

function inChat(tool: JsonObject, path: Path, request: Request): Report | undefined {
  const type = callableType(tool);
  if (!type) return undefined;
  const inner = tool[type];
  if (inner === undefined && tool.name !== undefined && tool.custom === undefined) {
    const schemaKey = tool.parameters === undefined ? SCHEMA_KEYS.find((key) => key in tool) : undefined;
    const moveSchema = schemaKey ? [move([...path, schemaKey], [...path, type, 'parameters'])] : [];
    const edits = [set([...path, 'type'], type), ...wrap(tool, path, type, DEFINING), ...moveSchema];
    return {
      path: [...path, type],
      message: `In chat a tool is nested: { "type": "${type}", "${type}": { "name": ... } }.`,
      fix: { title: `Nest it in "${type}"`, edits },
      covers: [path],
    };
  }
  if (!isObject(inner)) return undefined;

  const strays = DEFINING.filter((key) => tool[key] != null && inner[key] === undefined);
  if (strays.length === 0) return misnamedSchema(inner, [...path, type], request);
  const fix = { title: `Move it into "${type}"`, edits: wrap(tool, path, type, strays) };
  // A stray "strict" has no effect, and once it has one a schema that was taken may be refused.
  const turnsStrict = strays.includes('strict') && tool.strict === true && !strays.includes('name');
  return {
    path: [...path, strays[0]!],
    on: 'key',
    message: `"${strays[0]}" belongs inside "${type}".`,
    severity: strays.includes('name') ? 'error' : 'warning',
    ...(turnsStrict ? { suggestions: [fix] } : { fix }),
    covers: strays.flatMap((key) => [
      [...path, key],
      [...path, type, key],
    ]),
  };
}

function inResponses(tool: JsonObject, path: Path, request: Request): Report | undefined {
  const type = callableType(tool);
  if (!type) return undefined;
  if (!isObject(tool[type])) return misnamedSchema(tool, path, request);
  return {
    path: [...path, type],
    message: `In Responses a tool is flat: { "type": "${type}", "name": ... }, with no "${type}" around its fields.`,
    requirement: tool.name === undefined ? undefined : 'no-stray-members',
    fix: unwrap(tool, path, type),
    covers: [path],
  };
}

function misnamedSchema(definition: JsonObject, path: Path, { kind }: Request): Report | undefined {
  const key = SCHEMA_KEYS.find((name) => definition[name] !== undefined);
  if (!key || definition.parameters !== undefined) return undefined;
  const lacksType = kind === 'responses' && definition.type === undefined;
  const edits = [rename([...path, key], 'parameters'), ...(lacksType ? [set([...path, 'type'], 'function')] : [])];
  return {
    path: [...path, key],
    on: 'key',
    message: `"${key}" belongs to ${key === 'input_schema' ? "Anthropic's own API" : 'MCP'}. Here it is "parameters".`,
    severity: lacksType ? 'error' : 'warning',
    fix: { title: 'Rename to "parameters"', edits },
    covers: [[...path, key], [...path, 'parameters'], ...(lacksType ? [[...path, 'type']] : [])],
  };
}

function fromGemini(tool: JsonObject, path: Path): Report | undefined {
  const key = ['functionDeclarations', 'function_declarations'].find((name) => tool[name] !== undefined);
  if (!key) return undefined;
  const message = `"${key}" belongs to Gemini's own API. Here each function is a tool of type "function".`;
  return { path: [...path, key], on: 'key', message, covers: [path] };
}

function* flatCalls(request: Request): Iterable<Report> {
  for (const { item, path: messagePath } of request.items) {
    if (!item.tool_calls) continue;
    for (const [index, call] of objectsIn(item.tool_calls)) {
      if (call.function !== undefined || call.name === undefined || call.type === 'custom') continue;
      const path = [...messagePath, 'tool_calls', index];
      const naming = call.id === undefined && call.call_id !== undefined ? [rename([...path, 'call_id'], 'id')] : [];
      // LangChain calls them "args".
      const args =
        call.arguments === undefined && call.args !== undefined
          ? [move([...path, 'args'], [...path, 'function', 'arguments'])]
          : [];
      const edits = [
        ...naming,
        set([...path, 'type'], 'function'),
        ...wrap(call, path, 'function', ['name', 'arguments']),
        ...args,
      ];
      yield {
        path: [...path, 'function'],
        message: 'In chat a call keeps its "name" and "arguments" inside "function".',
        fix: { title: 'Nest them in "function"', edits },
        covers: [path],
      };
    }
  }
}
