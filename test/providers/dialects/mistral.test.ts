import assert from 'node:assert/strict';
import { testDialect } from '../dialect-tester';
import { fieldDrift } from '../sdk-fields';
import { answer, bodiesFor, call, images, result, saying, system, tool, user } from '../small-bodies';

const { chat, talk, responses } = bodiesFor('mistral-small-latest');
const fim = (more) => ({ model: 'codestral-latest', prompt: 'def f(', max_tokens: 9, ...more });
const id = 'a1B2c3D4e';

testDialect('mistral', {
  clean: {
    'its own options': chat({
      random_seed: 1,
      min_tokens: 2,
      guardrails: [],
      service_tier: 'fast',
      metadata: { n: 1 },
    }),
    'its own tools': chat({ tools: [{ type: 'document_library', library_ids: ['a'] }], tool_choice: 'any' }),
    'a tool and a choice with no type': chat({
      tools: [{ function: tool().function }],
      tool_choice: { function: { name: 'f' } },
    }),
    'arguments as an object': talk(user, call(id, { a: 1 }), result(id)),
    'its own shapes of parts': talk(
      saying({ type: 'input_audio', input_audio: 'UklGRg==' }, { type: 'file', file_id: 'a' }),
    ),
    'a prefix': talk(user, { ...answer, prefix: true }),
    'a system message after the user': talk(user, system, user),
    'no text beside a call': talk(user, { ...call(id), content: '' }, result(id)),
    'top_p 1 at temperature 0': chat({ temperature: 0, top_p: 1 }),
    "any id for another vendor's model": { ...talk(user, call('call_1'), result('call_1')), model: 'zai-glm-5-3' },
    'a completion': fim({ suffix: ')', random_seed: 1, prompt_cache_key: 'a' }),
    'a Responses request': responses({ store: false, reasoning: { effort: 'high' } }),
  },
  errors: {
    "OpenAI's options": [chat({ store: false }), '/store', 'refused-field'],
    'an option that it lacks, as null': [chat({ user: null }), '/user', 'refused-field'],
    'a high temperature': [chat({ temperature: 1.6 }), '/temperature', 'provider-limit'],
    'top_p at temperature 0': [chat({ temperature: 0, top_p: 0.9 }), '/top_p', 'conflicting-fields'],
    "OpenAI's tier": [chat({ service_tier: 'flex' }), '/service_tier', 'refused-value'],
    'a pasted reply': [talk(user, { ...answer, refusal: null }, user), '/messages/1/refusal', 'refused-field'],
    'a name': [talk({ ...user, name: 'Ann' }), '/messages/0/name', 'message-name'],
    'a cache mark': [
      talk(saying({ type: 'text', text: 'Hi', cache_control: { type: 'ephemeral' } })),
      '/messages/0/content/0/cache_control',
      'refused-field',
    ],
    'the developer role': [talk({ ...system, role: 'developer' }, user), '/messages/0/role', 'unsupported-role'],
    'an empty answer': [talk(user, { ...answer, content: '' }, user), '/messages/1/content', 'empty-content'],
    'an answer at the end': [talk(user, answer), '/messages/1/role', 'message-order'],
    'a system message after an answer': [talk(user, answer, system, user), '/messages/2/role', 'message-order'],
    'an effort that the model lacks': [chat({ reasoning_effort: 'low' }), '/reasoning_effort', 'unsupported-reasoning'],
    'an effort for a model that does not reason': [
      chat({ model: 'ministral-8b-latest', reasoning_effort: 'high' }),
      '/reasoning_effort',
      'unsupported-reasoning',
    ],
    'the old reasoning prompt': [chat({ prompt_mode: 'reasoning' }), '/prompt_mode', 'unsupported-feature'],
    'an embedding model': [chat({ model: 'mistral-embed' }), '/model', 'wrong-endpoint'],
    'several completions': [fim({ n: 2 }), '/n', 'refused-field'],
    'a stored response': [responses({ store: true }), '/store', 'refused-value'],
    'a hosted tool in Responses': [responses({ tools: [{ type: 'web_search' }] }), '/tools/0/type', 'unsupported-tool'],
  },
  warnings: {
    'a thinking part for a model that does not reason': [
      {
        ...talk(user, { role: 'assistant', content: [{ type: 'thinking', thinking: [] }] }, user),
        model: 'codestral-latest',
      },
      '/messages/1/content/0/type',
      'unsupported-feature',
    ],
    "another vendor's call id": [
      talk(user, call('call_1'), result('call_1')),
      '/messages/1/tool_calls/0/id',
      'invalid-id',
    ],
    'a user message after a result': [talk(user, call(id), result(id), user), '/messages/3/role', 'message-order'],
    'JSON with tools': [
      chat({ tools: [tool()], response_format: { type: 'json_object' } }),
      '/response_format/type',
      'conflicting-fields',
    ],
    'a function with no parameters': [
      chat({ tools: [{ type: 'function', function: { name: 'f' } }] }),
      '/tools/0/function',
      'missing-field',
    ],
    'the ninth image': [talk(images(5), answer, images(5)), '/messages/2/content/3', 'provider-limit'],
    'a chat model in a completion': [fim({ model: 'mistral-small-latest' }), '/model', 'wrong-endpoint'],
    "another provider's field in Responses, which is open": [responses({ min_p: 0.1 }), '/min_p', 'foreign-field'],
  },
});

describe("Mistral's profile against its SDK's types", () => {
  const drift = (kind, type) =>
    fieldDrift(
      'mistral',
      kind,
      `@mistralai/mistralai/esm/models/components/${type.toLowerCase()}.d.ts`,
      `${type}$Outbound`,
    );

  it('has the fields of chat', () => {
    assert.deepEqual(drift('chat', 'ChatCompletionRequest'), {
      unknown: [],
      refused: [],
      // The Python SDK, which is newer, has these.
      onlyOurs: [
        'logprobs',
        'min_tokens',
        'prompt_logprobs',
        'repetition_penalty',
        'top_k',
        'top_logprobs',
        'top_prompt_logprobs',
        'watermarking',
      ],
    });
  });

  it('has the fields of a completion', () => {
    assert.deepEqual(drift('completion', 'FIMCompletionRequest'), { unknown: [], refused: [], onlyOurs: [] });
  });
});
