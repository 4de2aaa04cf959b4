import assert from 'node:assert/strict';
import { migrated } from './support';

const user = { role: 'user', content: 'Hi' };
const part = { type: 'refusal', refusal: 'No.' };
const answer = { type: 'message', role: 'assistant' };
const call = { id: 'a', type: 'function', function: { name: 'f', arguments: '{}' } };

describe("migrating the model's earlier refusal", () => {
  for (const provider of ['openai', 'ollama', 'llama.cpp']) {
    const convert = (kind, body, to) => migrated(kind, { model: 'gpt-4.1', ...body }, { to }, { provider });

    it(`writes it as text in chat, for ${provider}`, () => {
      const { body, errors, report } = convert(
        'responses',
        { input: [user, { ...answer, content: [part] }, user] },
        'chat',
      );
      assert.deepEqual(body.messages[1], { role: 'assistant', content: [{ type: 'text', text: 'No.' }] });
      assert.deepEqual(errors, []);
      assert.match(report, /earlier refusal as plain text/);
    });

    it(`writes it as text in Responses, for ${provider}`, () => {
      const inputFor = (message, next = user) => {
        const { body, errors } = convert(
          'chat',
          { messages: [user, { role: 'assistant', ...message }, next] },
          'responses',
        );
        assert.deepEqual(errors, []);
        return body.input[1];
      };
      assert.deepEqual(inputFor({ content: [part] }), { ...answer, content: [{ type: 'output_text', text: 'No.' }] });
      assert.deepEqual(inputFor({ content: null, refusal: 'No.' }), { ...answer, content: 'No.' });
      assert.deepEqual(
        inputFor({ refusal: 'No.', tool_calls: [call] }, { role: 'tool', tool_call_id: 'a', content: 'ok' }),
        { ...answer, content: 'No.' },
      );
    });
  }
});
