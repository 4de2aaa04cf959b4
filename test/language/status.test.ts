import assert from 'node:assert/strict';
import { ParsedText } from '../../src/json/parse';
import { statusOf } from '../../src/language/status';
import { PROVIDERS } from '../../src/providers/providers';

const status = (text, provider, models?) =>
  statusOf(new ParsedText(text), { kind: 'chat', provider: PROVIDERS[provider], today: '2027-01-01', models });

describe('the status of a request', () => {
  it('names the model and the provider whose rules were used', () => {
    assert.deepEqual(status('{"model": "gpt-6-luna"}', 'openai'), {
      text: '"gpt-6-luna" at OpenAI',
      detail: "Checked with the provider's and the model's rules.",
    });
  });

  it('says how to declare an unknown model, until it is declared', () => {
    assert.match(status('{"model": "prod"}', 'azure').detail, /^The model's rules were skipped\. .*"like"/);
    assert.ok(!status('{"model": "prod"}', 'azure', { prod: { like: 'gpt-6-luna' } }).needsDeclaring);
  });

  it('says how to declare an unknown server', () => {
    const { text, detail, needsDeclaring } = status('{"model": "m"}', 'generic');
    assert.deepEqual([text, needsDeclaring], ['"m" at an unknown server', true]);
    assert.match(detail, /provider's and the model's rules were skipped\. Add a route/);
  });

  it('does not ask to declare a model that is not named', () => {
    assert.deepEqual(status('{}', 'openai'), { text: 'No model at OpenAI', detail: "The model's rules were skipped." });
  });

  it('claims nothing for a file that cannot be read', () => {
    assert.equal(status('{"model": "gpt-6-luna"', 'openai').text, 'Not checked');
  });
});
