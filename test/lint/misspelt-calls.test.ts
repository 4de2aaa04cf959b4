import assert from 'node:assert/strict';
import { ParsedText } from '../../src/json/parse';
import { lint } from '../../src/lint/lint';
import { PROVIDERS } from '../../src/providers/providers';
import { calling, chat, toolMessage, user } from './rules/requests';

const errorsIn = (body, provider) =>
  lint(new ParsedText(JSON.stringify(body)), { kind: 'chat', provider: PROVIDERS[provider], today: '2027-01-01' })
    .filter(({ path }) => path[0] === 'messages')
    .map(({ path, severity }) => `${severity} ${path.join('.')}`);

describe('a misspelt "tool_calls"', () => {
  const { tool_calls: calls } = calling('a', 'b');
  for (const provider of ['openai', 'deepseek', 'mistral']) {
    it(`is one error at ${provider}, though it leaves results without calls`, () => {
      for (const content of [undefined, null, 'I will look.']) {
        for (const key of ['tool_call', 'toolCalls']) {
          const body = chat(user, { role: 'assistant', content, [key]: calls }, toolMessage('a'), toolMessage('b'));
          assert.deepEqual(errorsIn(body, provider), [`error messages.1.${key}`], `${key} ${content}`);
        }
      }
    });
  }

  it('does not hide a result that has no call in a later turn', () => {
    const body = chat(user, { role: 'assistant', tool_call: calls }, toolMessage('a'), user, toolMessage('c'));
    assert.deepEqual(errorsIn(body, 'openai'), ['error messages.1.tool_call', 'error messages.4.tool_call_id']);
  });
});
