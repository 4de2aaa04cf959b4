import { currentDate, lint } from '../../lint/lint';
import { isOpenAi } from '../../lint/rules/support';
import { PROVIDERS, type Provider } from '../../providers/providers';
import { isObject, type Json } from '../../request/json';
import { ParsedText } from '../../request/parse';

/** Whether the provider is known to take a schema as strict, without a change to it. */
export function qualifiesAsStrict(provider: Provider, schema: Json | undefined): boolean {
  if (!isOpenAi(provider) || !isObject(schema)) return false;
  const trial = { tools: [{ type: 'function', name: 'trial', parameters: schema, strict: true }] };
  const options = { kind: 'responses', provider: PROVIDERS.openai, today: currentDate() } as const;
  const findings = lint(new ParsedText(JSON.stringify(trial)), options);
  return !findings.some(({ path, severity }) => path[0] === 'tools' && severity !== 'hint');
}
