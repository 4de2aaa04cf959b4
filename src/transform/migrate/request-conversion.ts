import { ParsedText } from '../../json/parse';
import { asString, isObject, type Json, type JsonObject } from '../../json/value';
import { Conversion } from '../../kinds/convert/conversion';
import { currentDate, lint } from '../../lint/lint';
import { profileOf } from '../../providers/profile';
import type { Provider } from '../../providers/provider';
import { vendorOfModel } from '../../providers/providers';

/** The conversion of a whole request, which also depends on the provider that the result is for. */
export class RequestConversion extends Conversion {
  constructor(
    body: JsonObject,
    readonly provider: Provider,
  ) {
    super(body);
  }

  /** The limit that a chat server reads. Several ignore the newer name. */
  get chatLimitField(): string {
    const { provider, body } = this;
    return (provider.isUnknown ? vendorOfModel(asString(body.model)) : provider)?.chatLimitField ?? 'max_tokens';
  }

  /** Whether Responses would make a schema strict, without a change to it. */
  qualifiesAsStrict(schema: Json | undefined): boolean {
    const { provider } = this;
    if (!profileOf(provider, 'responses').requires('implicit-strict') || !isObject(schema)) return false;
    const trial = { tools: [{ type: 'function', name: 'trial', parameters: schema, strict: true }] };
    const findings = lint(new ParsedText(JSON.stringify(trial)), { kind: 'responses', provider, today: currentDate() });
    return !findings.some(({ path, severity }) => path[0] === 'tools' && severity !== 'hint');
  }
}
