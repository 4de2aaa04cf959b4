import assert from 'node:assert/strict';
import { reportsOn, saying } from './reports';

const [E, W, FINE] = ['error', 'warning', ''];
const reply = (fields) => ({ messages: [{ role: 'assistant', content: 'Hi', ...fields }] });

/** The fields to set, and the severity of their report at each provider. */
const CASES = {
  chat: {
    'a wrong type': [{ n: [] }, { openai: E, ollama: E, generic: E }],
    'a missing field': [{ model: undefined }, { openai: E, ollama: E, generic: E }],
    'a misspelt field': [{ temprature: 1 }, { openai: E, mistral: E, deepseek: W, generic: W }],
    'a misspelt field that is required': [
      { model: undefined, modle: 'm' },
      { openai: E, generic: E },
    ],
    'a field far from any name': [{ brand_new_option: 1 }, { openai: W, deepseek: W, generic: W }],
    "another provider's field, though it is close to one of ours": [
      { top_k: 5 },
      { openai: W, vllm: FINE, generic: FINE },
    ],
    'a misspelt role': [
      { messages: [{ role: 'usr', content: '' }] },
      { openai: E, deepseek: E, gemini: E, generic: E },
    ],
    'a stranger in a closed set': [{ tool_choice: 'sometimes' }, { openai: E, deepseek: E, gemini: W, generic: W }],
    'the same in a field that is ignored': [{ verbosity: 'chatty' }, { openai: E, deepseek: W }],
    'a stranger in an open set': [{ service_tier: 'overnight' }, { openai: W }],
    'a new part type': [saying({ type: 'hologram', hologram: {} }), { openai: W, generic: W }],
    'a number out of range': [{ temperature: 3 }, { openai: E, azure: E, deepseek: E, ollama: W, generic: W }],
    'a limit that only OpenAI states': [{ metadata: { a: 'x'.repeat(513) } }, { openai: E, deepseek: W }],
    "a limit that the provider's own rule words better": [{ stop: Array(17).fill('x') }, { openai: FINE, generic: W }],
    'null for a field that is not set': [{ tools: null }, { openai: W, deepseek: FINE, generic: FINE }],
    'null for one that is needed': [{ messages: [{ role: 'user', content: null }] }, { openai: E, generic: E }],
    'a pasted reply': [reply({ annotations: [], refusal: null, tool_calls: null, audio: null }), { openai: FINE }],
    'pairs in logit_bias': [{ logit_bias: [[1, false]] }, { openai: E, 'llama.cpp': FINE, generic: FINE }],
    'a schema with no wrapper': [
      { response_format: { type: 'json_schema', schema: {} } },
      { openai: E, 'llama.cpp': FINE, generic: FINE },
    ],
    'no token limit, written as -1': [{ max_tokens: -1 }, { openai: E, 'llama.cpp': FINE }],
    "Groq's effort and tier": [
      { reasoning_effort: 'default', service_tier: 'on_demand' },
      { groq: FINE, generic: FINE },
    ],
    'a cache mark': [saying({ type: 'text', text: '', cache_control: {} }), { openai: W, openrouter: FINE }],
    'a thinking part': [reply({ content: [{ type: 'thinking', thinking: [] }] }), { openai: W, mistral: FINE }],
    'a tool with no type': [{ tools: [{ function: { name: 'f' } }] }, { openai: E, generic: E, mistral: FINE }],
    'fallback models in place of one': [{ model: undefined, models: ['a/b'] }, { openrouter: FINE }],
  },
  completion: {
    'no prompt': [{ prompt: undefined }, { openai: W, deepseek: E }],
  },
  responses: {
    'a new item type': [{ input: [{ type: 'teleport_call', to: 'Mars' }] }, { openai: W }],
    'a new version of a tool': [{ tools: [{ type: 'web_search_2026_08_26' }] }, { openai: W }],
    'a summary that does not exist': [{ reasoning: { summary: 'none' } }, { openai: E, deepseek: W }],
    'a reference that is only an id': [{ input: [{ id: 'msg_1' }] }, { openai: FINE }],
    'reasoning with no id': [{ input: [{ type: 'reasoning', summary: [] }] }, { openai: E, deepseek: FINE }],
    'replayed output': [
      {
        input: [
          { type: 'reasoning', id: 'rs_1', summary: [], content: null, encrypted_content: 'x', status: null },
          { type: 'web_search_call', id: 'ws_1', status: 'completed', action: { type: 'search', query: 'q' } },
          {
            type: 'message',
            id: 'msg_1',
            role: 'assistant',
            status: 'completed',
            content: [{ type: 'output_text', text: '', annotations: [], logprobs: [] }],
          },
        ],
      },
      { openai: FINE },
    ],
  },
};

for (const [kind, cases] of Object.entries(CASES)) {
  describe(`schema severity in ${kind}`, () => {
    for (const [name, [fields, expected]] of Object.entries(cases)) {
      it(name, () => {
        const at = (provider) =>
          reportsOn(fields, { kind, provider })
            .reports.map(({ severity }) => severity)
            .join();
        assert.deepEqual(
          Object.fromEntries(Object.keys(expected).map((provider) => [provider, at(provider)])),
          expected,
        );
      });
    }
  });
}
