// Small requests for the rules on structure. The model is unknown on purpose, so that no model rule joins in.
const model = 'some-model';

export const chat = (...messages) => ({ model, messages });
export const responses = (...input) => ({ model, input });

export const user = { role: 'user', content: 'What is the tide doing?' };
export const assistant = { role: 'assistant', content: 'Rising.' };
export const saying = (...content) => ({ role: 'user', content });

export const toolCall = (id, name = 'tide', text = '{}') => ({
  id,
  type: 'function',
  function: { name, arguments: text },
});
export const calling = (...ids) => ({ role: 'assistant', content: null, tool_calls: ids.map((id) => toolCall(id)) });
export const toolMessage = (id, content = 'High') => ({ role: 'tool', tool_call_id: id, content });

export const callItem = (id) => ({ type: 'function_call', call_id: id, name: 'tide', arguments: '{}' });
export const outputItem = (id, output = 'High') => ({ type: 'function_call_output', call_id: id, output });
export const reasoningItem = { type: 'reasoning', id: 'rs_1', summary: [] };

export const chatTool = (definition = {}) => ({ type: 'function', function: { name: 'tide', ...definition } });
export const flatTool = (definition = {}) => ({ type: 'function', name: 'tide', ...definition });
export const chatWith = (fields) => ({ ...chat(user), ...fields });
export const responsesWith = (fields) => ({ ...responses(user), ...fields });

export const STRING = { type: 'string' };
export const closed = (properties, more = {}) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...more,
});

/** The pointers to the schema in `withParameters`, and to the property in `looseProperty` and `strictProperty`. */
export const ROOT = '/tools/0/function/parameters';
export const PORT = `${ROOT}/properties/port`;
export const withParameters = (parameters, strict = undefined) =>
  chatWith({ tools: [chatTool({ strict, parameters })] });
export const looseProperty = (port) => withParameters({ type: 'object', properties: { port } });
export const strictProperty = (port, more = {}) => withParameters(closed({ port }, more), true);
export const withFormat = (schema, strict = true) =>
  responsesWith({ text: { format: { type: 'json_schema', name: 'tides', strict, schema } } });

export const chatWithFormat = (schema, strict = true) =>
  chatWith({ response_format: { type: 'json_schema', json_schema: { name: 'tide', schema, strict } } });
export const base64 = (start) => Buffer.from(start.padEnd(30, '.'), 'latin1').toString('base64');
export const PNG = base64('\x89PNG\r\n');
export const PDF = base64('%PDF-1.7');
