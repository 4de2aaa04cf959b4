// Smallest valid bodies, for tests that add the one field they are about.

export const messages = [{ role: 'user', content: 'Hello' }];

export const chat = (model, fields = {}) => ({ model, messages, ...fields });
export const responses = (model, fields = {}) => ({ model, input: 'Hello', ...fields });
export const completion = (model, fields = {}) => ({ model, prompt: 'Once', max_tokens: 20, ...fields });

const definition = { name: 'get_time', parameters: { type: 'object', properties: {} } };
export const chatTools = [{ type: 'function', function: definition }];
export const responsesTools = [{ type: 'function', ...definition }];
