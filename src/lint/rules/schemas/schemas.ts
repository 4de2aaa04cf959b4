import type { Contents } from '../../../kinds/api';
import { isObject, type Json, type JsonObject, type Path } from '../../../json/value';
import { nodesOf, type SchemaNode } from './nodes';

/** A JSON Schema within a request. */
export class Schema {
  private found: SchemaNode[] | undefined;

  constructor(
    readonly use: 'parameters' | 'format',
    readonly root: JsonObject,
    readonly path: Path,
    /** As written beside the schema. */
    readonly strict: Json | undefined,
  ) {}

  /** The root, then every schema within it. */
  get nodes(): SchemaNode[] {
    return (this.found ??= nodesOf(this.root, this.path));
  }
}

export function schemasIn({ tools, format: output }: Contents): Schema[] {
  const schemas: Schema[] = [];
  const add = (use: Schema['use'], holder: JsonObject, holderPath: Path, key: string): void => {
    const root = holder[key];
    if (isObject(root)) schemas.push(new Schema(use, root, [...holderPath, key], holder.strict));
  };
  for (const { type, definition, definitionPath } of tools) {
    if (type === 'function') add('parameters', definition, definitionPath, 'parameters');
  }

  if (output) add('format', output.format, output.path, 'schema');
  return schemas;
}
