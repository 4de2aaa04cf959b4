import type { Contents } from '../../../kinds/api';
import { isObject, type Json, type JsonObject, type Path } from '../../../json/value';
import { nodesOf, type SchemaNode } from './nodes';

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

export function schemasIn({ tools, format: output }: Contents): Schema[] {
  const schemas: Schema[] = [];
  const add = (use: Schema['use'], holder: JsonObject, holderPath: Path, key: string): void => {
    const root = holder[key];
    if (!isObject(root)) return;
    const path = [...holderPath, key];
    schemas.push({ use, root, path, nodes: nodesOf(root, path), strict: holder.strict });
  };
  for (const { type, definition, definitionPath } of tools) {
    if (type === 'function') add('parameters', definition, definitionPath, 'parameters');
  }

  if (output) add('format', output.format, output.path, 'schema');
  return schemas;
}
