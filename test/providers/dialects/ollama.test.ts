import { testDialect } from '../dialect-tester';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const user = { role: 'user', content: 'Hi' };
const chat = (more) => ({ model: 'm', messages: [user], ...more });
const responses = (more) => ({ model: 'm', input: 'Hi', ...more });
const part = (one, more) => chat({ messages: [{ role: 'user', content: [one] }], ...more });
const image = (url, more) => part({ type: 'image_url', image_url: { url } }, more);
const tool = (parameters, more) =>
  chat({ tools: [{ type: 'function', function: { name: 'f', parameters } }], ...more });
const object = (properties) => ({ type: 'object', properties });
const called = (text) =>
  responses({
    input: [
      user,
      { type: 'function_call', call_id: 'a', name: 'f', arguments: text },
      { type: 'function_call_output', call_id: 'a', output: '1' },
    ],
  });
const URL_AT = '/messages/0/content/0/image_url/url';

testDialect('ollama', {
  clean: {
    'its own fields in chat': chat({ keep_alive: '1h30m', reasoning: { effort: 'xhigh' }, max_tokens: -1 }),
    'its own field in Responses, and a short limit': responses({ think: false, max_output_tokens: 1 }),
    'an image with no media type': image(`data:;base64,${PNG}`),
    'empty arguments in Responses': called(''),
    'a reasoning item with its text': responses({
      input: [
        user,
        { type: 'reasoning', summary: [], content: [{ type: 'reasoning_text', text: 'Hm' }] },
        { role: 'assistant', content: 'Oh' },
        user,
      ],
    }),
    'tools for a model that takes them': tool(object({}), { model: 'llama3.1:8b' }),
    'no reasoning for a model that has none': chat({ model: 'llama3.1', reasoning_effort: 'none' }),
    'an image for a model that sees': image(`data:image/png;base64,${PNG}`, { model: 'qwen3-vl:8b' }),
  },
  errors: {
    'a GIF': [image('data:image/gif;base64,R0lGODlhAQABAAAAACw='), URL_AT, 'image-url'],
    'a web address': [image('https://example.com/a.png'), URL_AT, 'image-url'],
    'a file name as a bare image': [
      part({ type: 'image_url', image_url: 'a.png' }),
      '/messages/0/content/0/image_url',
      'image-url',
    ],
    'a file part': [part({ type: 'file', file: { file_id: 'a' } }), '/messages/0/content/0/type', 'refused-value'],
    'a message with only reasoning': [
      chat({ messages: [user, { role: 'assistant', content: null, reasoning: 'Hm' }, user] }),
      '/messages/1',
      'empty-content',
    ],
    'true as an inner schema': [
      tool(object({ a: object({ b: true }) })),
      '/tools/0/function/parameters/properties/a/properties/b',
      'invalid-schema',
    ],
    'arguments that are cut off': [called('{'), '/input/1/arguments', 'tool-arguments'],
    'a stored item': [responses({ input: [{ type: 'item_reference', id: 'a' }] }), '/input/0/type', 'refused-value'],
    'a file in Responses': [
      responses({ input: [{ role: 'user', content: [{ type: 'input_file', file_id: 'a' }] }] }),
      '/input/0/content/0/type',
      'refused-value',
    ],
    'too many log probabilities': [chat({ logprobs: true, top_logprobs: 21 }), '/top_logprobs', 'provider-limit'],
  },
  warnings: {
    'a duration with no unit': [chat({ keep_alive: '5' }), '/keep_alive', 'refused-value'],
    'a field of its native API': [chat({ think: false }), '/think', 'ignored-field'],
    'a forced call in Responses': [
      responses({ tools: [{ type: 'function', name: 'f' }], tool_choice: 'required' }),
      '/tool_choice',
      'ignored-field',
    ],
    'JSON mode in Responses': [
      responses({ text: { format: { type: 'json_object' } } }),
      '/text/format/type',
      'ignored-field',
    ],
    'tools for a model that takes none': [tool(object({}), { model: 'llama3:8b' }), '/tools', 'unsupported-feature'],
    'an effort for a model that does not reason': [
      chat({ model: 'qwen2.5:7b', reasoning_effort: 'low' }),
      '/reasoning_effort',
      'unsupported-feature',
    ],
    'an image for a model that reads only text': [
      image(`data:image/png;base64,${PNG}`, { model: 'llama3.2' }),
      '/messages/0/content/0/type',
      'unsupported-feature',
    ],
    'a suffix for a model that cannot fill in': [
      { model: 'qwen3:8b', prompt: 'a', suffix: 'b' },
      '/suffix',
      'unsupported-feature',
    ],
    'an embedding model': [chat({ model: 'nomic-embed-text' }), '/model', 'wrong-endpoint'],
    "a limit above the cloud's": [
      chat({ model: 'deepseek-v4-pro:cloud', max_tokens: 100_000 }),
      '/max_tokens',
      'unsupported-feature',
    ],
  },
});
