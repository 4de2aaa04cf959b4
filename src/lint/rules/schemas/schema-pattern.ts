import { remove } from '../../../request/edit';
import type { Report, Request, Rule } from '../../rule';
import { errorAt, isOpenAi, VALIDATORS } from '../support';
import { schemasOf, type Schema } from './schemas';

export const schemaPattern: Rule = {
  id: 'schema-pattern',
  severity: 'error',
  summary: 'A "pattern" must be a regular expression that the server can compile.',
  kinds: ['chat', 'responses'],
  about: schemasOf,
  *check(request) {
    for (const schema of schemasOf(request)) {
      for (const { schema: node, path } of schema.nodes) {
        const verdict = typeof node.pattern === 'string' ? judge(node.pattern, schema, request) : undefined;
        if (!verdict) continue;
        const at = [...path, 'pattern'];
        yield { ...verdict, path: at, suggestions: [{ title: 'Remove the pattern', edits: [remove(at)] }] };
      }
    }
  },
};

function judge(pattern: string, { strict }: Schema, { kind, provider }: Request): Omit<Report, 'path'> | undefined {
  const outline = outlineOf(pattern);
  const fault = faultIn(pattern);
  if (fault) return { message: `This is not a regular expression: ${fault}.`, severity: errorAt(VALIDATORS, provider) };
  if (!isOpenAi(provider)) return undefined;

  if (/\(\?<?[=!]/.test(outline)) {
    if (strict === true) return { message: 'A strict schema cannot use a lookahead or a lookbehind.' };
    if (kind === 'responses' && strict == null) {
      const message =
        'Responses makes this schema strict if it can, and is reported to refuse a lookahead or a lookbehind.';
      return { message, severity: 'warning' };
    }
  }
  if (strict === true && /\\[1-9k]/.test(outline)) {
    return { message: 'A strict schema probably cannot use a backreference.', severity: 'warning' };
  }
  if (/\\p\{/i.test(pattern.replaceAll('\\\\', ''))) {
    return { message: `${provider.name} is reported to refuse \\p{...} in a pattern.`, severity: 'warning' };
  }
  return undefined;
}

/** The pattern with "x" for each character class and escaped sign, so that what is left is structure. */
function outlineOf(pattern: string): string {
  return pattern.replace(/\\\W/g, 'x').replace(/\[[^\]]*(\]|$)/g, 'x');
}

/** Servers compile patterns with other engines than JavaScript's, so their usual extensions are let through. */
function faultIn(pattern: string): string | undefined {
  const portable = pattern.replace(
    /\\.|\(\?(?:[a-z-]+:|>)|\(\?[a-z-]+\)|\(\?P(?=<)|\(\?P=\w+\)|(?<=[*+?}])\+/gs,
    (found) => {
      if (found.startsWith('\\')) return found;
      if (found === '(?P') return '(?';
      return found.endsWith(':') || found.endsWith('>') ? '(?:' : '';
    },
  );
  try {
    new RegExp(portable);
    return undefined;
  } catch (error) {
    return (error as Error).message.split(': ').at(-1)!.toLowerCase();
  }
}
