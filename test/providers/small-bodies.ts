export const user = { role: 'user', content: 'Hi' };
export const system = { role: 'system', content: 'Be brief.' };
export const answer = { role: 'assistant', content: 'Hello' };
export const call = (id, args = '{}') => ({
  role: 'assistant',
  tool_calls: [{ id, type: 'function', function: { name: 'f', arguments: args } }],
});
export const result = (id) => ({ role: 'tool', tool_call_id: id, content: '1' });
export const saying = (...content) => ({ role: 'user', content });
export const images = (length) =>
  saying(...Array.from({ length }, () => ({ type: 'image_url', image_url: { url: 'https://example.com/a.png' } })));
export const tool = (parameters = { type: 'object', properties: {} }, more = {}) => ({
  type: 'function',
  function: { name: 'f', parameters, ...more },
});
export const manyTools = (length) => Array.from({ length }, (_, index) => tool(undefined, { name: `f${index}` }));

/** Builders of small requests to one model. */
export const bodiesFor = (model) => ({
  chat: (more = {}) => ({ model, messages: [user], ...more }),
  talk: (...messages) => ({ model, messages }),
  responses: (more = {}) => ({ model, input: 'Hi', ...more }),
});
