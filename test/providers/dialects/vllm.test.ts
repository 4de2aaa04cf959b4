import { testDialect } from '../dialect-tester';

const user = { role: 'user', content: 'Hi' };
const chat = (more) => ({ model: 'm', messages: [user], ...more });
const completion = (more) => ({ model: 'm', prompt: 'Once', max_tokens: 9, ...more });
const responses = (more) => ({ model: 'm', input: 'Hi', ...more });
const withPart = (part) => chat({ messages: [{ role: 'user', content: [part] }] });
const format = (schema) => ({ response_format: { type: 'json_schema', json_schema: { name: 'a', schema } } });
const tools = [{ type: 'function', function: { name: 'f' } }];
const CHOICE = { structured_outputs: { choice: ['a', 'b'] } };

testDialect('vllm', {
  clean: {
    'no model': { messages: [user] },
    'a null model': chat({ model: null }),
    'a tool and a choice with no type': chat({
      tools: [{ function: { name: 'f' } }],
      tool_choice: { function: { name: 'f' } },
    }),
    'its own chat fields': chat({ ...CHOICE, top_k: -1, cache_salt: 's', return_token_ids: true, priority: 0 }),
    'sampling in Responses': responses({ top_k: 5, seed: 1, stop: ['x'], presence_penalty: 1, max_output_tokens: 1 }),
    'a video': withPart({ type: 'video_url', video_url: { url: 'https://a.example/a.mp4' } }),
    'an image on the same machine': withPart({ type: 'image_url', image_url: { url: 'http://localhost/a.png' } }),
    'no top_logprobs, written as 0': chat({ top_logprobs: 0 }),
    'more choices than OpenAI allows': chat({ n: 200 }),
    'beams at temperature 0': chat({ n: 4, temperature: 0, use_beam_search: true }),
    'a loose schema': chat(format({ type: 'object', properties: { a: {}, b: { type: 'string', format: 'uri' } } })),
    'a continued answer': chat({
      model: 'mistralai/Ministral-3-8B',
      messages: [user, { role: 'assistant', content: 'Well', reasoning: 'Hm' }],
      continue_final_message: true,
      add_generation_prompt: false,
    }),
    'scoring a prompt': completion({ max_tokens: 0, echo: true, logprobs: 10 }),
    'a long prompt of tokens': completion({ prompt: Array(2000).fill(1) }),
    'embeddings as the prompt': { model: 'm', prompt_embeds: 'AAAA', max_tokens: 9 },
    'reasoning with no id or summary': responses({
      input: [
        user,
        { type: 'reasoning', content: [{ type: 'reasoning_text', text: 'Hm' }] },
        { role: 'assistant', content: 'A' },
        user,
      ],
    }),
  },
  errors: {
    'a temperature above 2': [chat({ temperature: 2.5 }), '/temperature', 'out-of-range'],
    'a top_p of 0': [chat({ top_p: 0 }), '/top_p', 'provider-limit'],
    'a top_k below -1': [responses({ top_k: -2 }), '/top_k', 'provider-limit'],
    'a fraction as top_k': [chat({ top_k: 0.5 }), '/top_k', 'wrong-type'],
    'a negative token limit': [chat({ max_tokens: -1 }), '/max_tokens', 'provider-limit'],
    'a least length above the limit': [completion({ min_tokens: 10 }), '/min_tokens', 'conflicting-fields'],
    'several greedy answers': [chat({ n: 2, temperature: 0 }), '/n', 'conflicting-fields'],
    'an empty stop sequence': [chat({ stop: ['a', ''] }), '/stop/1', 'refused-value'],
    'a slash in the salt': [chat({ cache_salt: 'a/b' }), '/cache_salt', 'refused-value'],
    'top_logprobs alone': [chat({ top_logprobs: 2 }), '/top_logprobs', 'dependent-field'],
    'streamed prompt_logprobs': [chat({ prompt_logprobs: 1, stream: true }), '/prompt_logprobs', 'conflicting-fields'],
    'two constraints': [
      chat({ structured_outputs: { regex: 'a', choice: ['a'] } }),
      '/structured_outputs',
      'refused-value',
    ],
    'a constraint and a format': [
      chat({ ...CHOICE, ...format({ type: 'object' }) }),
      '/structured_outputs',
      'conflicting-fields',
    ],
    'a format with no schema': [chat(format()), '/response_format/json_schema', 'missing-field'],
    'an unknown format': [chat({ response_format: { type: 'regex' } }), '/response_format/type', 'invalid-value'],
    'a hosted tool in chat': [chat({ tools: [{ type: 'web_search' }] }), '/tools/0/type', 'unsupported-tool'],
    'a required call with no tools': [chat({ tool_choice: 'required' }), '/tool_choice', 'needs-tools'],
    'a choice of an undeclared tool': [
      chat({ tools, tool_choice: { type: 'function', function: { name: 'g' } } }),
      '/tool_choice/function/name',
      'undeclared-tool',
    ],
    'an empty prompt': [completion({ prompt: '' }), '/prompt', 'refused-value'],
    'no tokens without an echo': [completion({ max_tokens: 0 }), '/max_tokens', 'dependent-field'],
    'a reference to a stored item': [
      responses({ input: [{ type: 'item_reference', id: 'msg_1' }, user] }),
      '/input/0/type',
      'refused-value',
    ],
  },
  warnings: {
    'a removed guided field': [chat({ guided_json: { type: 'object' } }), '/guided_json', 'ignored-field'],
    'an empty list of tools': [chat({ tools: [] }), '/tools', 'needs-tools'],
    'more log probabilities than by default': [completion({ logprobs: 30 }), '/logprobs', 'provider-limit'],
    'five stop sequences': [chat({ stop: [...'abcde'] }), '/stop', 'provider-limit'],
    'a file': [withPart({ type: 'file', file: { file_id: 'file-1' } }), '/messages/0/content/0/type', 'refused-value'],
    'a keyword that no engine compiles': [
      chat(format({ type: 'array', items: { type: 'string' }, uniqueItems: true })),
      '/response_format/json_schema/schema/uniqueItems',
      'strict-keyword',
    ],
    'a stored turn': [responses({ previous_response_id: 'resp_1' }), '/previous_response_id', 'refused-value'],
    'an effort that gpt-oss lacks': [
      chat({ model: 'openai/gpt-oss-20b', reasoning_effort: 'none' }),
      '/reasoning_effort',
      'unsupported-reasoning',
    ],
    'a custom tool for gpt-oss': [
      responses({ model: 'openai/gpt-oss-20b', tools: [{ type: 'custom', name: 'c' }] }),
      '/tools/0/type',
      'unsupported-tool',
    ],
    'template options for Mistral': [
      chat({ model: 'mistralai/Devstral-Small-2', chat_template_kwargs: { a: 1 } }),
      '/chat_template_kwargs',
      'unsupported-feature',
    ],
  },
});
