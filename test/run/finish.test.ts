import assert from 'node:assert/strict';
import { message, responseOf, SEARCH } from '../support/responses';
import { chunk, DONE, json, stream } from '../support/server';
import { closeServers, runAgainst, said } from './support';

const TEXT = { content: 'So far' };
const chat = (finish_reason, delta = TEXT) => [stream(chunk(delta), chunk({}, { finish_reason }), DONE)];
const calling = (written) => ({ tool_calls: [{ index: 0, id: 'c', function: { name: 'f', arguments: written } }] });
const responses = (status, output, more = {}, body = {}) => [
  json(responseOf(status, output, more)),
  { kind: 'responses', body },
];
const incomplete = (reason, output = [message('So far')]) =>
  responses('incomplete', output, { incomplete_details: { reason } });
const native = (native_finish_reason) => chunk(TEXT, { finish_reason: 'stop', native_finish_reason });
const CUSTOM = { type: 'custom_tool_call', name: 'sql', input: 'SELECT 1' };

describe('how an answer ends', () => {
  afterEach(closeServers);

  async function fails(exchange, pattern) {
    const result = await runAgainst(...exchange);
    assert.equal(result.outcome, 'failed');
    assert.match(`${result.failure.cause} ${result.failure.serverMessage}`, pattern);
    return result;
  }

  for (const [reason, pattern] of Object.entries({
    content_filter: /cut off by a content filter/,
    'content_filter: RECITATION': /content filter.*RECITATION/,
    sensitive: /content filter.*sensitive/,
    model_context_window_exceeded: /context window is full/,
    network_error: /not end normally.*network_error/,
    never_heard_of: /not end normally.*never_heard_of/,
  })) {
    it(`fails on "${reason}" and keeps the text`, async () => {
      const { updates, reply } = await fails(chat(reason), pattern);
      assert.deepEqual([said(updates), reply.choices[0].message.content], ['So far', 'So far']);
    });
  }

  for (const reason of ['server_error', 'content_filter', 'max_messages', 'steered', 'stop', undefined]) {
    it(`fails on a response that is incomplete for ${reason}`, async () => {
      assert.equal(
        said((await fails(incomplete(reason), new RegExp(`"${reason ?? 'incomplete'}"`))).updates),
        'So far',
      );
    });
  }

  const choices = ['stop', 'content_filter'].map((finish_reason, index) => ({ index, text: 'a', finish_reason }));
  for (const [name, [exchange, pattern]] of Object.entries({
    'one filtered choice of two': [[json({ choices }), { kind: 'completion' }], /^Choice 2 was cut off/],
    'a filter that a closing "stop" follows': [
      [stream(chunk(TEXT, { finish_reason: 'content_filter' }), chunk({}, { finish_reason: 'stop' }), DONE)],
      /content filter/,
    ],
    'a native error beside "stop"': [[stream(native('error'), DONE)], /not end normally.*"error"/],
    'a native token limit beside "stop"': [[stream(native('MAX_TOKENS'), DONE)], /token limit \("MAX_TOKENS"\)/],
    'a native filter that a closing "stop" follows': [
      [stream(native('SAFETY'), native('stop'), DONE)],
      /content filter/,
    ],
    'a bad native reason in a whole reply': [
      [json({ choices: [{ message: TEXT, finish_reason: 'stop', native_finish_reason: 'MALFORMED_FUNCTION_CALL' }] })],
      /MALFORMED_FUNCTION_CALL/,
    ],
    'an incomplete message in a completed response': [
      responses('completed', [{ ...message('So far'), status: 'incomplete' }]),
      /marked "incomplete"/,
    ],
    'an incomplete call in a completed response': [
      responses('completed', [{ ...CUSTOM, status: 'incomplete' }]),
      /marked "incomplete"/,
    ],
    'a finish reason that is an object': [chat({ type: 'abort' }), /not end normally.*abort/],
    'arguments that are not whole': [chat('tool_calls', calling('{"city":"Os')), /"f" whose arguments are not valid/],
    'the same in a response': [
      responses('completed', [{ type: 'function_call', name: 'f', arguments: '{}{' }]),
      /arguments are not valid/,
    ],
    'the same in a legacy call': [chat('function_call', { function_call: { name: 'f', arguments: '{' } }), /not valid/],
    'arguments cut by the limit': [chat('length', calling('{"ci')), /token limit in the middle of a call/],
    'a call cut before its arguments': [chat('length', calling('')), /middle of a call/],
    'a custom call cut by the limit': [incomplete('max_output_tokens', [CUSTOM]), /middle of a call to "sql"/],
    'a tool call that never came': [chat('tool_calls', {}), /sent none/],
    'reasoning that used up the limit': [chat('length', { reasoning: 'Hm', content: '\n\n' }), /reasoning used up/],
    'unseen reasoning that used up a limit that the server does not mention': [
      responses(
        'completed',
        [],
        { usage: { output_tokens: 16, output_tokens_details: { reasoning_tokens: 16 } } },
        { max_output_tokens: 16 },
      ),
      /reasoning used up/,
    ],
    'steps that used up the limit': [incomplete('max_output_tokens', [SEARCH]), /empty: it reached/],
    'reasoning alone with no finish reason': [chat(null, { reasoning: 'Hm' }), /sent no answer/],
    'an error that opens the stream in a field of its own': [
      [stream('error: {"code":400,"message":"Context is full"}\n\n')],
      /reported an error.*Context is full/,
    ],
    'such an error after another stray line': [
      [stream(chunk(TEXT), 'retrying\n', 'error: Slot lost\n\n', DONE)],
      /reported an error.*Slot lost/,
    ],
  })) {
    it(`fails on ${name}`, () => fails(exchange, pattern));
  }

  for (const event of [{ detail: 'upstream died' }, { id: 'x', message: 'upstream died' }, { why: 'upstream died' }]) {
    it(`fails on ${JSON.stringify(event)} before the end marker`, async () => {
      const { updates } = await fails([stream(chunk(TEXT), event, DONE)], /reported an error.*upstream died/);
      assert.equal(said(updates), 'So far');
    });
  }

  for (const [name, [exchange, pattern]] of Object.entries({
    'an incomplete message in a response that says why': [
      incomplete('max_output_tokens', [{ ...message('So far'), status: 'incomplete' }]),
      /cut off by its token limit/,
    ],
    'a refusal': [chat('stop', { refusal: 'No.' }), /is a refusal/],
    'an answer of blank lines': [chat('stop', { reasoning: 'Hm', content: '\n\n' }), /is empty/],
    'a token limit that a closing "stop" follows': [
      [stream(chunk(TEXT, { finish_reason: 'length' }), chunk({}, { finish_reason: 'stop' }), DONE)],
      /cut off by its token limit/,
    ],
  })) {
    it(`warns of ${name}`, async () => {
      const { outcome, warnings } = await runAgainst(...exchange);
      assert.equal(outcome, 'completed');
      assert.match(warnings.join(), pattern);
    });
  }

  for (const [name, exchange] of Object.entries({
    ...Object.fromEntries(['eos', 'eos_token', 'stop_sequence', 'end_turn', 'STOP'].map((one) => [one, chat(one)])),
    'an unknown native reason beside "stop"': [stream(native('COMPLETE'), DONE)],
    'an answer after a search that broke off': responses('completed', [
      { ...SEARCH, status: 'incomplete' },
      message('Hi'),
    ]),
    'a call with no arguments': chat('tool_calls', calling('')),
    'a custom call': responses('completed', [CUSTOM]),
    'a custom call in chat': chat('tool_calls', { tool_calls: [{ index: 0, custom: { name: 'sql', input: 'x y' } }] }),
    'unknown events around a finished answer': [
      stream({ route: 'a' }, chunk(TEXT, { finish_reason: 'stop' }), { cost: 1 }, DONE),
    ],
  })) {
    it(`takes ${name} as normal`, async () => {
      const { outcome, warnings } = await runAgainst(...exchange);
      assert.deepEqual([outcome, warnings], ['completed', []]);
    });
  }
});
