import assert from 'node:assert/strict';
import { testDialect } from '../dialect-tester';
import { fieldDrift } from '../sdk-fields';
import { answer, bodiesFor, images, manyTools, saying, system, tool, user } from '../small-bodies';

const { chat, talk, responses } = bodiesFor('openai/gpt-oss-120b');
const qwen = 'qwen/qwen3.8-27b';
const closed = (properties, more) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...more,
});
const strictly = (schema) => chat({ tools: [tool(schema, { strict: true })] });
const parameters = '/tools/0/function/parameters';

testDialect('groq', {
  clean: {
    'its own options and tools': chat({
      tools: [{ type: 'browser_search' }],
      documents: [],
      include_reasoning: false,
      service_tier: 'on_demand',
    }),
    'its own reasoning, sent back': talk(user, { ...answer, reasoning: 'Greet.' }, user),
    'a document part': talk(saying({ type: 'document', document: { data: { a: 1 } } })),
    'options that are off': chat({ logprobs: false, store: false, frequency_penalty: 0 }),
    "Qwen's default effort": chat({ model: qwen, reasoning_effort: 'default' }),
    'an effort that it translates for Qwen': chat({ model: qwen, reasoning_effort: 'high' }),
    'three images': { ...talk(images(3)), model: qwen },
    'an empty "required" in a loose schema': chat({ tools: [tool(closed({}))] }),
    'a Responses request': responses({ store: false, tools: [{ type: 'browser_search' }] }),
  },
  errors: {
    "OpenAI's options": [chat({ prompt_cache_key: 'a' }), '/prompt_cache_key', 'refused-field'],
    "another provider's option": [chat({ top_k: 4 }), '/top_k', 'foreign-field'],
    "OpenAI's tier": [chat({ service_tier: 'default' }), '/service_tier', 'refused-value'],
    'five stop sequences': [chat({ stop: [...'abcde'] }), '/stop', 'provider-limit'],
    '129 tools': [chat({ tools: manyTools(129) }), '/tools', 'provider-limit'],
    "another server's reasoning": [
      talk(user, { ...answer, reasoning_content: 'Greet.' }, user),
      '/messages/1/reasoning_content',
      'refused-field',
    ],
    'a pasted reply': [talk(user, { ...answer, annotations: null }, user), '/messages/1/annotations', 'refused-field'],
    'a file': [talk(saying({ type: 'file', file: { file_id: 'a' } })), '/messages/0/content/0/type', 'part-role'],
    'both reasoning options': [
      chat({ reasoning_format: 'parsed', include_reasoning: false }),
      '/reasoning_format',
      'conflicting-fields',
    ],
    'raw reasoning with tools': [
      chat({ model: qwen, reasoning_format: 'raw', tools: [tool()] }),
      '/reasoning_format',
      'conflicting-fields',
    ],
    'JSON with tools': [
      { ...talk({ ...user, content: 'JSON' }), tools: [tool()], response_format: { type: 'json_object' } },
      '/response_format/type',
      'conflicting-fields',
    ],
    'JSON mode without the word': [
      chat({ response_format: { type: 'json_object' } }),
      '/response_format/type',
      'json-mode-word',
    ],
    'no reasoning for gpt-oss': [chat({ reasoning_effort: 'none' }), '/reasoning_effort', 'unsupported-reasoning'],
    'an image for gpt-oss': [talk(images(1)), '/messages/0/content/0', 'unsupported-feature'],
    'a fourth image': [{ ...talk(images(4)), model: qwen }, '/messages/0/content/3', 'provider-limit'],
    'an optional property in a strict schema': [
      strictly(closed({ a: { type: 'string' } }, { required: [] })),
      `${parameters}/required`,
      'strict-required',
    ],
    'an empty "required" in a strict schema': [strictly(closed({})), `${parameters}/required`, 'strict-keyword'],
    'an earlier response': [responses({ previous_response_id: 'resp_1' }), '/previous_response_id', 'refused-field'],
  },
  warnings: {
    'a null description': [
      chat({ tools: [tool(closed({}, { required: undefined }), { description: null })] }),
      '/tools/0/function/description',
      'refused-value',
    ],
    'required without properties': [
      chat({ tools: [tool({ type: 'object', required: [] })] }),
      `${parameters}/required`,
      'required-property',
    ],
    'a name': [talk({ ...user, name: 'Ann' }), '/messages/0/name', 'message-name'],
    'a late system message for Qwen': [
      { ...talk(user, system, user), model: qwen },
      '/messages/1/role',
      'message-order',
    ],
    'a penalty': [chat({ presence_penalty: 1 }), '/presence_penalty', 'ignored-field'],
    'an optional enum by reference': [
      strictly(
        closed(
          { a: { anyOf: [{ $ref: '#/$defs/A' }, { type: 'null' }] } },
          { $defs: { A: { type: 'string', enum: ['x'] } } },
        ),
      ),
      `${parameters}/properties/a/anyOf`,
      'strict-keyword',
    ],
    'what Responses may lack': [responses({ max_tool_calls: 2 }), '/max_tool_calls', 'refused-field'],
  },
});

describe("Groq's profile against its SDK's types", () => {
  it('has the fields of chat', () => {
    assert.deepEqual(
      fieldDrift('groq', 'chat', 'groq-sdk/resources/chat/completions.d.ts', 'ChatCompletionCreateParamsBase'),
      {
        unknown: [],
        // The SDK says that no model takes these.
        refused: ['logit_bias', 'top_logprobs'],
        // No refusal of it is on record.
        onlyOurs: ['stream_options'],
      },
    );
  });
});
