import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createGenerator } from 'ts-json-schema-generator';
import { DONE, frame } from '../support/server';

const sentence = (n) =>
  `Order ${n} left the depot on Monday, and the customer would like to know when it will arrive. `;

/** A support conversation in which every fourth message calls a tool. It lints clean. */
export function conversation(messages, seed = 0) {
  const exchange = (_, n) => [
    { role: 'user', content: sentence(seed + n).repeat(3) },
    {
      role: 'assistant',
      content: null,
      tool_calls: [
        { id: `call_${n}`, type: 'function', function: { name: 'find_order', arguments: `{"order":${n}}` } },
      ],
    },
    { role: 'tool', tool_call_id: `call_${n}`, content: '{"status":"on its way","days":2}' },
    { role: 'assistant', content: sentence(n).repeat(2) },
  ];
  const properties = { order: { type: 'integer' }, detail: { type: 'string', enum: ['short', 'full'] } };
  const parameters = { type: 'object', properties, required: ['order', 'detail'], additionalProperties: false };
  return {
    model: 'gpt-6-luna',
    reasoning_effort: 'none',
    temperature: 0.2,
    max_completion_tokens: 500,
    messages: [
      { role: 'developer', content: 'You answer questions about orders.' },
      ...Array.from({ length: messages / 4 }, exchange).flat(),
    ],
    tools: ['find_order', 'cancel_order'].map((name) => ({
      type: 'function',
      function: { name, description: sentence(0), strict: true, parameters },
    })),
  };
}

export const toolUse = (seed) => conversation(4, seed);

export const fixtures = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${n}.chat.json`, toolUse(n)]));

export const misspeltRoles = (count) => ({
  model: 'gpt-6-luna',
  messages: Array(count).fill({ role: 'usr', content: 'Hi' }),
});

export const WORD = 'word ';

/** A chat stream whose chunks have the members and the padding that OpenAI's have. */
export function streamOf(chunks) {
  const head = {
    id: 'chatcmpl-0123456789abcdefghijklmnopqrs',
    object: 'chat.completion.chunk',
    created: 1798675200,
    model: 'gpt-6-luna',
    service_tier: 'default',
    system_fingerprint: 'fp_0123456789',
  };
  const event = (delta, reason, n = 0) => {
    const choices = [{ index: 0, delta, logprobs: null, finish_reason: reason }];
    return frame({ ...head, choices, usage: null, obfuscation: n.toString(36).padEnd(n % 16, 'x') });
  };
  const words = Array.from({ length: chunks }, (_, n) => event({ content: WORD }, null, n));
  return Buffer.from(words.join('') + event({}, 'stop') + DONE);
}

/** The path of a schema generated from the SDK's types, which is what a user without llmreq would check against. */
export function sdkSchema() {
  const [types, schema] = ['chat.ts', 'chat.sdk.json'].map((name) => resolve('.cache/bench', name));
  if (existsSync(schema)) return schema;
  mkdirSync(resolve('.cache/bench'), { recursive: true });
  const sdk = JSON.stringify(resolve('node_modules/openai/resources/chat/completions/completions'));
  writeFileSync(
    types,
    `import type { ChatCompletionCreateParams } from ${sdk};\nexport type Chat = ChatCompletionCreateParams;\n`,
  );
  writeFileSync(schema, JSON.stringify(createGenerator({ path: types, skipTypeCheck: true }).createSchema('Chat')));
  return schema;
}
