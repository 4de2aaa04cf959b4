import { testDialect } from '../dialect-tester';

const user = { role: 'user', content: 'Hi' };
const chat = (more, model = 'openai/gpt-6-luna') => ({ model, messages: [user], ...more });
const tool = (more) => ({ tools: [{ type: 'function', function: { name: 'f', ...more } }] });
const OPEN_SCHEMA = tool({ strict: true, parameters: { type: 'object', properties: {} } });
const id = 'x'.repeat(41);

describe("OpenAI's models behind a gateway", () => {
  testDialect('openrouter', {
    clean: { 'an open strict schema for other weights': chat(OPEN_SCHEMA, 'acme/model') },
    warnings: {
      'an open strict schema': [
        chat(OPEN_SCHEMA),
        '/tools/0/function/parameters/additionalProperties',
        'strict-object',
      ],
      'JSON mode without its word': [
        chat({ response_format: { type: 'json_object' } }),
        '/response_format/type',
        'json-mode-word',
      ],
      'a long call id': [
        chat({
          messages: [
            user,
            { role: 'assistant', tool_calls: [{ id, type: 'function', function: { name: 'f', arguments: '{}' } }] },
            { role: 'tool', tool_call_id: id, content: 'Done' },
          ],
        }),
        '/messages/1/tool_calls/0/id',
        'invalid-id',
      ],
    },
  });
});
