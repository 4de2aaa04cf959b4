import { testDialect } from './dialect-tester';

const system = { role: 'system', content: 'Be brief.' };
const user = { role: 'user', content: 'Hi' };
const answer = (content) => ({ role: 'assistant', content });
const picture = { role: 'user', content: [{ type: 'image_url', image_url: { url: 'https://a.example/a.png' } }] };
const chat = (model, ...messages) => ({ model, messages });
const calling = (...ids) => [
  user,
  {
    role: 'assistant',
    content: '',
    tool_calls: ids.map((id) => ({ id, type: 'function', function: { name: 'f', arguments: '{}' } })),
  },
  ...ids.map((id) => ({ role: 'tool', tool_call_id: id, content: 'Done' })),
];

describe('the chat templates of open models', () => {
  testDialect('vllm', {
    clean: {
      'any order for Qwen 3': chat('Qwen/Qwen3-8B', user, system, user),
      'any order for Qwen 3 under a short name': chat('qwen38b', user, system, user),
      'any order for Gemma 4': chat('google/gemma-4-31B-it', user, user),
      'any order for a fine-tune of Mistral': chat('teknium/OpenHermes-2.5-Mistral-7B', user, user),
      'a system prompt for Gemma 3': chat('google/gemma-3-12b-it', system, user, answer('A'), user),
      "Mistral's own call ids": chat('mistralai/Mistral-Nemo-Instruct-2407', ...calling('abc123XYZ')),
      'any call id for a later Mistral': chat('mistralai/Ministral-3-14B', ...calling('call_1')),
      'two calls for Llama 4': chat('meta-llama/Llama-4-Scout', ...calling('a', 'b')),
      'an image for Qwen VL': chat('Qwen/Qwen2.5-VL-7B-Instruct', picture),
      'an image for Qwen 3.5': chat('Qwen/Qwen3.5-27B', picture),
      'any effort for Qwen 3.8 when it does not think': {
        ...chat('Qwen/Qwen3.8-27B', user),
        reasoning_effort: 'high',
        chat_template_kwargs: { enable_thinking: false },
      },
    },
    warnings: {
      'two user messages for Gemma 3n': [
        chat('google/gemma-3n-E4B-it', user, user),
        '/messages/1/role',
        'message-order',
      ],
      'a system prompt for Gemma 2': [
        chat('google/gemma-2-9b-it', system, user),
        '/messages/0/role',
        'unsupported-role',
      ],
      'two system prompts for Qwen 3.6': [
        chat('Qwen/Qwen3.6-27B', system, system, user),
        '/messages/1/role',
        'message-order',
      ],
      'no user message for Qwen 3.5': [chat('qwen3.5:4b', system), '/messages/0/role', 'message-order'],
      'instructions beside a system prompt for Qwen 3.5': [
        { model: 'Qwen/Qwen3.5-27B', instructions: 'Be kind.', input: [system, user] },
        '/input/0/role',
        'message-order',
      ],
      'a high effort for Qwen 3.8': [
        { ...chat('Qwen/Qwen3.8-27B', user), reasoning_effort: 'high' },
        '/reasoning_effort',
        'unsupported-reasoning',
      ],
      'an empty answer for Mistral': [
        chat('mistralai/Ministral-3-14B', user, answer(''), user),
        '/messages/1/content',
        'empty-content',
      ],
      "OpenAI's call ids for Mistral": [
        chat('mistralai/Mistral-Small-3.2-24B', ...calling('call_1')),
        '/messages/1/tool_calls/0/id',
        'invalid-id',
      ],
      'two calls for Llama 3': [
        chat('meta-llama/Llama-3.3-70B-Instruct', ...calling('a', 'b')),
        '/messages/1/tool_calls',
        'unsupported-feature',
      ],
      'channel tags for gpt-oss': [
        chat('openai/gpt-oss-20b', user, answer('<|channel|>final<|message|>A'), user),
        '/messages/1/content',
        'unsupported-feature',
      ],
      'an image for a text model': [chat('Qwen/Qwen3-32B', picture), '/messages/0/content/0', 'unsupported-feature'],
    },
  });
});
