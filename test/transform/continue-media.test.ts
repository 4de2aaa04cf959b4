import assert from 'node:assert/strict';
import { applyEdits } from '../../src/json/edit';
import { ParsedText } from '../../src/json/parse';
import { PROVIDERS } from '../../src/providers/providers';
import { continueRequest } from '../../src/transform/continue';
import { dataUrl, imageCall, imagePart, png } from '../support/media';
import { message, responseOf } from '../support/responses';

const { openai, openrouter, generic } = PROVIDERS;
const [CALL, PART] = [imageCall(png(2, 2)), imagePart(dataUrl(png(2, 2)))];
const QUESTION = { role: 'user', content: 'Draw.' };

function added(kind, sent, reply, answeredBy, provider = answeredBy) {
  const file = new ParsedText(JSON.stringify(sent));
  const { edits, leftOut } = continueRequest(file, {
    kind,
    sent,
    reply,
    choice: 0,
    complete: true,
    answeredBy,
    provider,
  });
  const { messages, input } = JSON.parse(applyEdits(file, edits));
  return { items: (messages ?? input).slice(1, -1), leftOut };
}
const chat = (message, ...providers) =>
  added('chat', { messages: [QUESTION] }, { choices: [{ message }] }, ...providers);
const responses = (more, output, ...providers) =>
  added('responses', { input: [QUESTION], ...more }, responseOf('completed', output), ...providers);

describe('Continue, with media', () => {
  it('keeps a generated image by its id where the server stores it, and else whole', () => {
    assert.deepEqual(responses({}, [CALL], openai), { items: [{ type: CALL.type, id: 'ig_1' }], leftOut: undefined });
    assert.deepEqual(responses({}, [CALL], generic).items, [CALL]);
  });

  it('says that an image which was not stored is left out, and drops the reasoning that led to it', () => {
    const reasoning = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'x' };
    const { items, leftOut } = responses({ store: false }, [reasoning, CALL, message('Here.')], openai);
    assert.deepEqual(items, [{ type: 'message', role: 'assistant', content: 'Here.' }]);
    assert.match(leftOut, /image cannot be added.*"store" is false/);
    assert.throws(() => responses({ store: false }, [CALL], openai), /image cannot be added/);
  });

  it('keeps chat images for the provider that made them, and no other', () => {
    const reply = { content: null, images: [{ ...PART, index: 0 }] };
    assert.deepEqual(chat(reply, openrouter).items, [{ role: 'assistant', content: '', images: [PART] }]);
    assert.throws(() => chat(reply, openrouter, openai), /another provider made it/);
  });

  it('keeps the transcript of audio, and says so', () => {
    const { items, leftOut } = chat({ audio: { id: 'a', data: 'AAAA', transcript: 'Cold.' } }, openai);
    assert.deepEqual(items, [{ role: 'assistant', content: 'Cold.' }]);
    assert.match(leftOut, /only its transcript/);
  });
});
