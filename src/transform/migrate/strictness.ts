import { currentDate, lint } from '../../lint/lint';
import { profileOf } from '../../providers/profile';
import type { Provider } from '../../providers/provider';
import { isObject, type Json } from '../../json/value';
import { ParsedText } from '../../json/parse';

/** Whether Responses at this provider would make a schema strict, without a change to it. */
export function qualifiesAsStrict(provider: Provider, schema: Json | undefined): boolean {
  if (!profileOf(provider, 'responses').requires('implicit-strict') || !isObject(schema)) return false;
  const trial = { tools: [{ type: 'function', name: 'trial', parameters: schema, strict: true }] };
  const findings = lint(new ParsedText(JSON.stringify(trial)), { kind: 'responses', provider, today: currentDate() });
  return !findings.some(({ path, severity }) => path[0] === 'tools' && severity !== 'hint');
}
