import { move, set } from '../../../request/edit';
import { isObject, type Json } from '../../../request/json';
import type { Report, Request, Rule } from '../../rule';
import { errorAt, isOpenAi, VALIDATORS } from '../support';
import { KEYWORDS, TYPES } from './keywords';
import { schemasOf, type Schema } from './schemas';

const NOT_AT_TOP = ['anyOf', 'oneOf', 'allOf', 'enum', 'not'];

export const schemaRoot: Rule = {
  id: 'schema-root',
  severity: 'error',
  summary: "A function's parameters, like OpenAI's output formats, must be a plain object at the top.",
  kinds: ['chat', 'responses'],
  about: schemasOf,
  *check(request) {
    for (const schema of schemasOf(request)) {
      if (schema.use === 'format' && !isOpenAi(request.provider)) continue;
      const report = judge(schema, request);
      if (report) yield { severity: errorAt(VALIDATORS, request.provider), ...report };
    }
  },
};

function judge(schema: Schema, { provider }: Request): Report | undefined {
  const { root, path, use, strict } = schema;
  const subject = use === 'format' ? 'An output schema' : 'The schema of a function\'s "parameters"';
  const combiner = NOT_AT_TOP.find((keyword) => root[keyword] !== undefined);
  if (combiner && (root.type === undefined || (root.type === 'object' && isOpenAi(provider)))) {
    const isKnown = use === 'parameters' || strict === true || root.type === undefined;
    return {
      path: [...path, combiner],
      on: 'key',
      message: `${subject} cannot have "${combiner}" at the top. Make it an object, and put the choice in a property.`,
      severity: isKnown ? errorAt(VALIDATORS, provider) : 'warning',
      explains: [[...path, combiner]],
    };
  }
  if (root.type === undefined) return judgeUntyped(schema, subject, provider.id === 'deepseek');
  if (root.type !== 'object') {
    const isType = (name: Json): boolean => TYPES.includes(name as string);
    if (!(Array.isArray(root.type) ? root.type.every(isType) : isType(root.type))) return undefined;
    const wrapper = [set([...path, 'type'], 'object'), set([...path, 'required'], ['value'])];
    const edits = [
      move(path, [...path, 'properties', 'value']),
      ...wrapper,
      set([...path, 'additionalProperties'], false),
    ];
    // References are relative to the root, so moving it would break them.
    const canWrap = schema.nodes.every((node) => node.schema.$ref === undefined);
    return {
      path: [...path, 'type'],
      message: `${subject} must have "type": "object" at the top.`,
      suggestions: canWrap ? [{ title: 'Wrap it in an object', edits }] : [],
    };
  }
  const isBare = Object.keys(root).every(
    (key) => KEYWORDS.has(key) && !/^(properties|patternProperties|\$ref)$/.test(key),
  );
  if (!isBare || !isOpenAi(provider) || (strict !== true && root.additionalProperties)) return undefined;
  return {
    path: [...path, 'properties'],
    message: `${provider.name} is reported to refuse an object with no "properties" here, though they may be empty.`,
    severity: 'warning',
    fix: { title: 'Add "properties": {}', edits: [set([...path, 'properties'], {}, 'type')] },
  };
}

function judgeUntyped({ root, path, strict, use }: Schema, subject: string, refusesEmpty: boolean): Report | undefined {
  const keys = Object.keys(root);
  const type = [...path, 'type'];
  const message = `${subject} must have "type": "object" at the top.`;
  if (keys.length === 0) {
    if (!refusesEmpty && strict !== true && use === 'parameters') return undefined;
    return {
      path: type,
      message,
      fix: { title: 'Describe an empty object', edits: [set(path, { type: 'object', properties: {} })] },
    };
  }
  if (isObject(root.properties))
    return { path: type, message, fix: { title: 'Add "type": "object"', edits: [set(type, 'object')] } };

  const isPropertyMap = keys.every((key) => isObject(root[key]) && root[key].type !== undefined);
  if (!isPropertyMap) return { path: type, message };
  return {
    path: type,
    message: `${message} Its fields go under "properties".`,
    fix: { title: 'Put these under "properties"', edits: [move(path, [...path, 'properties']), set(type, 'object')] },
    explains: [path],
  };
}
