import assert from 'node:assert/strict';
import { azure } from '../../../src/providers/dialects/azure';
import { lintBody } from '../../lint/rule-tester';

const messages = [{ role: 'user', content: 'Hi' }];

describe("Azure's names for OpenAI's models", () => {
  for (const [name, id] of Object.entries({
    'gpt-4.1': 'gpt-4.1',
    'GPT-4o': 'gpt-4o',
    'gpt-35-turbo-instruct': 'gpt-3.5-turbo-instruct',
    'gpt-5.2-chat': 'gpt-5.2-chat-latest',
    'gpt-5-chat-2025-10-03': 'gpt-5-chat-latest',
    'gpt-4o-2024-08-06.ft-0e2b': 'ft:gpt-4o-2024-08-06:0e2b',
  })) {
    it(`reads ${name} as ${id}`, () => assert.deepEqual(azure.upstream(name), { vendor: 'openai', id }));
  }

  it('reads nothing into other names', () => {
    for (const name of ['prod', 'gpt-oss-120b', 'DeepSeek-V3.1']) assert.equal(azure.upstream(name), undefined);
  });
});

describe('a request to Azure with no model', () => {
  const ORIGIN = 'https://team.example';
  const severities = (body, baseUrl, provider = 'azure') =>
    lintBody(body, { provider, baseUrl }).findings.map(({ severity }) => severity);

  for (const [name, body] of Object.entries({ absent: { messages }, null: { model: null, messages } })) {
    it(`depends on the URL when "model" is ${name}`, () => {
      const deployment = `${ORIGIN}/openai/deployments/prod?api-version=2024-10-21`;
      assert.deepEqual(severities(body, deployment), []);
      assert.deepEqual(severities(body, deployment, 'generic'), []);
      assert.deepEqual(severities(body, undefined), ['warning']);
      assert.deepEqual(severities(body, `${ORIGIN}/openai/v1`), ['error']);
      assert.deepEqual(severities(body, deployment, 'openai'), ['error']);
    });
  }

  it('still needs its other fields', () => assert.deepEqual(severities({}, `${ORIGIN}/deployments/prod`), ['error']));
});
