import assert from 'node:assert/strict';
import { fixAll } from '../../src/lint/fix';
import { PROVIDERS } from '../../src/providers/providers';
import { ParsedText } from '../../src/json/parse';
import { TODAY } from './rule-tester';
import { chatTool, chatWith, outputItem, responses, responsesWith, toolCall } from './rules/requests';

const fixed = (body, kind = 'chat') =>
  fixAll(new ParsedText(JSON.stringify(body)), { kind, provider: PROVIDERS.openai, today: TODAY }).parsed.value;

describe('fixing unasked', () => {
  const tools = [chatTool()];

  it('keeps a setting that another fix gives a use', () => {
    const wanted = chatWith({ tools, tool_choice: 'none' });
    assert.deepEqual(fixed(chatWith({ extra_body: { tools }, tool_choice: 'none' })), wanted);
    assert.deepEqual(fixed(chatWith({ Tools: tools, tool_choice: 'none' })), wanted);
  });

  it("removes another kind's field that asks for nothing", () => {
    assert.deepEqual(fixed(responsesWith({ n: 1, logprobs: false }), 'responses'), responsesWith({}));
  });

  const untouched = {
    'a setting for tools whose list is misspelt': [chatWith({ tool: tools, parallel_tool_calls: false })],
    'a stray "strict"': [chatWith({ tools: [{ ...chatTool(), strict: true }] })],
    'a choice that says more than a name': [
      chatWith({ tools, tool_choice: { type: 'tool', name: 'tide', disable_parallel_tool_use: true } }),
    ],
    'a chat message that holds reasoning beside its calls': [
      responses({ role: 'assistant', reasoning_content: 'Ask.', tool_calls: [toolCall('a')] }, outputItem('a')),
      'responses',
    ],
  };
  for (const [name, [body, kind]] of Object.entries(untouched)) {
    it(`leaves ${name}`, () => assert.deepEqual(fixed(body, kind), body));
  }
});
