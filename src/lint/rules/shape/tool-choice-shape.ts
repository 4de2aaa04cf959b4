import { set, type Written } from '../../../json/edit';
import { asObject, asString, isObject, type JsonObject } from '../../../json/value';
import type { Problem, Request, Rule } from '../../rule';
import { unwrap, wrap } from './reshape';

const PATH = ['tool_choice'];

/** Anthropic's own API writes a mode as the type of an object, and says "any" for "required". */
const MODES = new Map<unknown, string>([
  ['auto', 'auto'],
  ['none', 'none'],
  ['required', 'required'],
  ['any', 'required'],
]);

export const toolChoiceShape: Rule = {
  id: 'tool-choice-shape',
  severity: 'error',
  summary: '"tool_choice" must not be a bare name, or in another API\'s shape.',
  kinds: ['chat', 'responses'],
  fields: ['tool_choice'],
  *check(request) {
    const choice = request.body.tool_choice;
    const report = isObject(choice)
      ? checkObject(choice, request)
      : typeof choice === 'string'
        ? checkWord(choice, request)
        : undefined;
    // No server can read an object of another shape, but some pass over a word that they do not know.
    const severity = isObject(choice) ? 'error' : undefined;
    if (report) yield { path: PATH, severity, covers: [PATH], ...report };
  },
};

const replacement = (value: Written) => ({ title: `Write ${JSON.stringify(value)}`, edits: [set(PATH, value)] });

function forcing(name: string, type: string, { kind }: Request): Written {
  return kind === 'chat' ? { type, [type]: { name } } : { type, name };
}

function checkWord(word: string, request: Request): Problem | undefined {
  if (word === 'any' && !request.profile.mayTake('tool_choice', word)) {
    return { message: 'Here "any" is called "required".', fix: replacement('required') };
  }
  const tool = MODES.has(word) ? undefined : request.tools.find(({ definition }) => definition.name === word);
  if (tool?.type !== 'function' && tool?.type !== 'custom') return undefined;
  const message = 'To force a tool, "tool_choice" is an object that names it, not the bare name.';
  return { message, fix: replacement(forcing(word, tool.type, request)) };
}

function checkObject(choice: JsonObject, request: Request): Problem | undefined {
  const isChat = request.kind === 'chat';
  const mode = MODES.get(choice.type);
  if (mode) {
    const fix = Object.keys(choice).length === 1 ? replacement(mode) : undefined;
    return { message: `Here this is the string "${mode}", not an object.`, fix };
  }
  if (choice.type === 'allowed_tools') {
    if (isChat && choice.allowed_tools === undefined && choice.tools !== undefined) {
      const fix = {
        title: 'Nest them in "allowed_tools"',
        edits: wrap(choice, PATH, 'allowed_tools', ['mode', 'tools']),
      };
      return { message: 'In chat, "mode" and "tools" go inside "allowed_tools".', fix };
    }
    if (isChat || !isObject(choice.allowed_tools)) return undefined;
    return {
      message: 'In Responses, "mode" and "tools" stand beside "type".',
      fix: unwrap(choice, PATH, 'allowed_tools'),
    };
  }

  const { type: written = 'function' } = choice;
  if (written !== 'function' && written !== 'custom' && written !== 'tool') return undefined;
  const type = written === 'custom' ? 'custom' : 'function';
  const nested = asString(asObject(choice[type])?.name);
  const name = nested ?? asString(choice.name) ?? asString(choice[type]);
  const isRight =
    written === type && (isChat ? nested !== undefined : choice[type] === undefined && choice.type !== undefined);
  if (name === undefined || isRight) return undefined;
  const fix = replacement(forcing(name, type, request));
  const losesMembers = Object.keys(choice).some((key) => !['type', 'name', type].includes(key));
  const shape = isChat ? `{ "type": "${type}", "${type}": { "name": ... } }` : `{ "type": "${type}", "name": ... }`;
  return {
    message: `In ${isChat ? 'chat' : 'Responses'} a forced tool is written ${shape}.`,
    ...(losesMembers ? { suggestions: [fix] } : { fix }),
  };
}
