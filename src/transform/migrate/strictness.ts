import { currentDate, lint } from '../../lint/lint';
import { PROVIDERS } from '../../providers/providers';
import { isObject, type Json } from '../../request/json';
import { ParsedText } from '../../request/parse';

/** Whether OpenAI would take a function with these parameters as strict, without a change to them. */
export function qualifiesAsStrict(parameters: Json | undefined): boolean {
  if (!isObject(parameters)) return false;
  const trial = { tools: [{ type: 'function', name: 'trial', parameters, strict: true }] };
  const options = { kind: 'responses', provider: PROVIDERS.openai, today: currentDate() } as const;
  const findings = lint(new ParsedText(JSON.stringify(trial)), options);
  return !findings.some(({ path, severity }) => path[0] === 'tools' && severity !== 'hint');
}
