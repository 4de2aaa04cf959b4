import { set } from '../../json/edit';
import { asObject, asString, objectsIn, type JsonObject, type Path } from '../../json/value';
import { refuse, type Conversion } from './conversion';
import { NOT_IN_CHAT } from './fields';
import { qualifiesAsStrict } from './strictness';

const DEFINITION = ['name', 'description', 'parameters', 'strict', 'format'];

/** From chat's `{type, function: {name}}` to the `{type, name}` of Responses, in the tools and in the choice. */
export function flattenTools(conversion: Conversion): void {
  for (const [index, tool] of objectsIn(conversion.body.tools)) {
    const path = ['tools', index];
    const type = typeOf(tool, path, 'Responses');
    const definition = asObject(tool[type]) ?? {};
    const grammar = [...path, 'custom', 'format', 'grammar'];
    if (conversion.at(grammar)) conversion.unwrap(grammar);
    conversion.unwrap([...path, type]);
    if (type === 'custom') continue;

    if (definition.parameters == null) {
      const none = { type: 'object', properties: {}, required: [], additionalProperties: false };
      conversion.edit(set([...path, 'parameters'], none));
    }
    if (definition.strict == null) {
      conversion.edit(set([...path, 'strict'], false));
      conversion.note('Set strict to false on tools that did not say: unlike chat, Responses would make them strict.');
    }
  }

  const choice = asObject(conversion.body.tool_choice);
  if (choice?.type === 'allowed_tools') {
    const allowed = ['tool_choice', 'allowed_tools'];
    for (const [index, tool] of objectsIn(conversion.at([...allowed, 'tools']))) {
      const path = [...allowed, 'tools', index];
      conversion.unwrap([...path, typeOf(tool, path, 'Responses')]);
    }
    conversion.unwrap(allowed);
  } else if (choice) {
    conversion.unwrap(['tool_choice', typeOf(choice, ['tool_choice'], 'Responses')]);
  }
}

/** The reverse of `flattenTools`. */
export function nestTools(conversion: Conversion): void {
  const { tools, tool_choice: choice, parallel_tool_calls: parallel } = conversion.body;
  for (const [index, tool] of objectsIn(tools)) {
    const path = ['tools', index];
    const type = typeOf(tool, path, 'chat');
    const others = Object.keys(tool).filter((key) => key !== 'type' && !DEFINITION.includes(key));
    for (const key of others) conversion.drop([...path, key], NOT_IN_CHAT);
    if (asObject(tool.format)?.type === 'grammar')
      conversion.wrap([...path, 'format'], 'grammar', ['definition', 'syntax']);
    conversion.wrap(path, type, DEFINITION);
    if (type === 'function' && tool.strict == null) keepStrictness(conversion, path, tool);
  }

  if (objectsIn(tools).length === 0 && (tools != null || choice != null || parallel != null)) {
    // Responses takes these without tools, and chat does not.
    for (const field of ['tools', 'tool_choice', 'parallel_tool_calls']) conversion.drop([field], 'there are no tools');
  } else if (asObject(choice)?.type === 'allowed_tools') {
    for (const [index, tool] of objectsIn(asObject(choice)?.tools)) {
      const path = ['tool_choice', 'tools', index];
      conversion.wrap(path, typeOf(tool, path, 'chat'), ['name']);
    }
    conversion.wrap(['tool_choice'], 'allowed_tools', ['mode', 'tools']);
  } else if (asObject(choice)) {
    conversion.wrap(['tool_choice'], typeOf(asObject(choice)!, ['tool_choice'], 'chat'), ['name']);
  }
}

/** OpenAI's Responses makes a tool strict unasked, rewriting its schema if need be. Chat never does. */
function keepStrictness(conversion: Conversion, path: Path, tool: JsonObject): void {
  if (qualifiesAsStrict(conversion.provider, tool.parameters)) {
    conversion.edit(set([...path, 'function', 'strict'], true));
    conversion.note('Set strict to true on tools that did not say, as Responses does by default and chat does not.');
  } else {
    conversion.note(`The tool ${JSON.stringify(tool.name)} is not strict in chat. Responses may have made it so.`);
  }
}

function typeOf(tool: JsonObject, path: Path, target: string): 'function' | 'custom' {
  const type = asString(tool.type);
  if (type === 'function' || type === 'custom') return type;
  return refuse(
    path,
    type ? `is of type ${JSON.stringify(type)}, which has no counterpart in ${target}` : 'has no type',
  );
}
