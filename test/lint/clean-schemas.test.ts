import assert from 'node:assert/strict';
import { ParsedText } from '../../src/json/parse';
import { isOnSchemas } from '../../src/lint/engine';
import { requestOf, RULES } from '../../src/lint/lint';
import { reportsIfStrict } from '../../src/lint/rules/schemas/strictness';
import { PROVIDERS } from '../../src/providers/providers';
import { examplesOf } from '../docs/rule-pages';
import { lintBody, TODAY } from './rule-tester';

const list = { type: 'object', properties: { all: { type: 'array' } } };
const open = { type: 'object', properties: {} };
const withTool = (parameters, strict?) => ({
  model: 'm',
  messages: [{ role: 'user', content: 'Hi' }],
  tools: [{ type: 'function', function: { name: 'f', parameters, strict } }],
});
const rulesIn = (body, provider = 'openai') => lintBody(body, { provider }).findings.map(({ rule }) => rule);

describe('schemas that requests repeat', () => {
  it('get their findings every time', () => {
    for (let round = 0; round < 3; round += 1) assert.deepEqual(rulesIn(withTool(list)), ['array-items']);
  });

  it('are checked again under another provider, and once they are strict', () => {
    assert.deepEqual(rulesIn(withTool(open, true), 'generic'), []);
    assert.deepEqual(rulesIn(withTool(open)), []);
    assert.deepEqual(rulesIn(withTool(open, true)), ['strict-object']);
  });

  it('are told apart when one after another is tried as strict', () => {
    const body = withTool({ ...open, additionalProperties: false });
    body.tools.push(...withTool(open).tools);
    const options = { kind: 'chat', provider: PROVIDERS.openai, today: TODAY } as const;
    const request = requestOf(new ParsedText(JSON.stringify(body)), options);
    const found = request.schemas.map((schema) => reportsIfStrict(request, schema).map(({ rule }) => rule));
    assert.deepEqual(found, [[], ['strict-object']]);
  });

  it('are all that their rules read of a body', () => {
    const allowed = ['schemas', 'strictSchemas', 'profile', 'provider', 'model', 'kind', 'api'];
    const rules = RULES.filter(isOnSchemas);
    assert.ok(rules.length > 10);
    for (const rule of rules) {
      const { text, kind, provider } = examplesOf(rule.id)[0];
      const request = requestOf(new ParsedText(text), { kind, provider: PROVIDERS[provider], today: TODAY });
      const narrow = Object.fromEntries(allowed.map((name) => [name, request[name]]));
      const reports = [...rule.check(request)];
      assert.ok(reports.length > 0, rule.id);
      assert.deepEqual([...rule.check(narrow)], reports, rule.id);
    }
  });
});
