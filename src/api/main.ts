// What `import 'llmreq'` gives. public.d.ts describes it.

import { fixAll, lint as lintText } from '../index';
import { applyEdits, Raw, remove, replacementBetween, set } from '../json/edit';
import { ParsedText } from '../json/parse';
import { isObject, toPointer } from '../json/value';
import { Lines } from '../text/lines';
import { maskKeys } from '../text/secrets';
import { checkOptions, fail, lintOptionsOf } from './options';
import type * as Public from './public';

export const lint: typeof Public.lint = (body, options = {}) => {
  checkOptions(options);
  const given = new ParsedText(textOf(body));
  const parsed = withModel(given, options.model);
  const findings = lintText(parsed, lintOptionsOf(parsed, options)).filter(
    ({ severity }) => options.hints || severity !== 'hint',
  );
  if (findings.length === 0) return [];

  const lines = new Lines(given.text);
  const change = replacementBetween(parsed.text, given.text);
  const shift = given.text.length - parsed.text.length;
  const positionAt = (offset: number) =>
    lines.positionAt(offset < change.end ? Math.min(offset, change.start) : offset + shift);
  return findings.map(({ start, end, path, rule, severity, message }) => {
    const { line: endLine, column: endColumn } = positionAt(end);
    return { ...positionAt(start), endLine, endColumn, pointer: maskKeys(toPointer(path)), rule, severity, message };
  });
};

export const fix: typeof Public.fix = (text, options = {}) => {
  checkOptions(options);
  if (typeof text !== 'string') fail('fix takes JSON text. Pass JSON.stringify(body).');
  const given = new ParsedText(text);
  const before = withModel(given, options.model);
  const { parsed } = fixAll(before, lintOptionsOf(before, options));
  if (parsed === before) return text;
  if (before === given) return parsed.text;
  const ownModel = given.textAt(['model']);
  return applyEdits(parsed, [ownModel === undefined ? remove(['model']) : set(['model'], new Raw(ownModel))]);
};

function textOf(body: unknown): string {
  if (typeof body === 'string') return body;
  // Bytes, a promise or a Request would turn into JSON that has nothing to do with what they hold.
  const type = Object.prototype.toString.call(body).slice('[object '.length, -1);
  if (type !== 'Object' && type !== 'Array') fail(`The body must be an object or JSON text, but its type is ${type}.`);
  return JSON.stringify(body, null, 2);
}

function withModel(parsed: ParsedText, model: string | undefined): ParsedText {
  if (model === undefined || !isObject(parsed.value)) return parsed;
  return new ParsedText(applyEdits(parsed, [set(['model'], model)]));
}
