import { asObject, isObject, valueAt, type Json, type JsonObject, type Path } from '../../../request/json';
import { formatPath } from '../../places';
import type { Request } from '../../rule';
import { isOpenAi, oncePerRequest } from '../support';
import { nodesOf, type SchemaNode } from './nodes';
import { toolsOf } from './tools';

/** A JSON Schema within a request. */
export interface Schema {
  use: 'parameters' | 'format';
  root: JsonObject;
  path: Path;
  /** The root, then every schema within it. */
  nodes: SchemaNode[];
  /** As written beside the schema. */
  strict: Json | undefined;
}

export const schemasOf = oncePerRequest((request): Schema[] => {
  const schemas: Schema[] = [];
  const add = (use: Schema['use'], holder: JsonObject, holderPath: Path, key: string): void => {
    const root = holder[key];
    if (!isObject(root)) return;
    const path = [...holderPath, key];
    schemas.push({ use, root, path, nodes: nodesOf(root, path), strict: holder.strict });
  };
  for (const { type, definition, definitionPath } of toolsOf(request)) {
    if (type === 'function') add('parameters', definition, definitionPath, 'parameters');
  }
  const output = formatOf(request);
  if (output) add('format', output.format, output.path, 'schema');
  return schemas;
});

/** The schemas that the provider is known to hold to a strict subset. */
export const strictSchemasOf = oncePerRequest((request): Schema[] => {
  const { kind, provider } = request;
  const isDeepSeekChat = provider.id === 'deepseek' && kind === 'chat';
  return schemasOf(request).filter(
    ({ strict, use }) => strict === true && (isOpenAi(provider) || (isDeepSeekChat && use === 'parameters')),
  );
});

/** The object that holds a json_schema format's name and schema. */
export function formatOf({ kind, body }: Request): { format: JsonObject; path: Path } | undefined {
  const path = formatPath(kind);
  const outer = asObject(valueAt(body, path));
  if (outer?.type !== 'json_schema') return undefined;
  if (kind !== 'chat') return { format: outer, path };
  return isObject(outer.json_schema) ? { format: outer.json_schema, path: [...path, 'json_schema'] } : undefined;
}
