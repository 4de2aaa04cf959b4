import type { Provider } from '../../providers/provider';
import { applyEdits, set } from '../../json/edit';
import { asString } from '../../json/value';
import type { Kind } from '../../kinds/kind';
import { ParsedText } from '../../json/parse';
import { Refusal } from '../../text/refusal';
import { bodyOf } from '../body';
import { chatToResponses } from './chat-to-responses';
import { completionToChat } from './completion-to-chat';
import { Conversion } from './conversion';
import { functionsToTools, usesFunctions } from './functions-to-tools';
import { responsesToChat } from './responses-to-chat';

/** No request is converted to a completion, which has neither roles nor tools. */
export type TargetKind = Exclude<Kind, 'completion'>;

export interface Converted {
  parsed: ParsedText;
  /** What did not carry over, and what was added to keep the request's meaning. */
  notes: string[];
}

export interface Providers {
  /** Whose defaults the source relied on. */
  from: Provider;
  to: Provider;
}

/** A request in another kind's shape. Throws a Refusal if that kind cannot say the same. */
export function convert(source: ParsedText, from: Kind, to: TargetKind, providers: Providers): Converted {
  const result: Converted = { parsed: source, notes: [] };
  if (from === to) return result;
  if (!providers.to.kinds.includes(to)) {
    throw new Refusal(`${providers.to.name} is not known to take ${to} requests.`);
  }

  const step = (converter: (conversion: Conversion) => void): void => {
    const conversion = new Conversion(bodyOf(result.parsed), providers.to);
    converter(conversion);
    result.parsed = new ParsedText(applyEdits(result.parsed, conversion.edits));
    result.notes.push(...conversion.notes);
  };
  if (from === 'completion') step((conversion) => completionToChat(conversion, providers.from));
  if (from === 'responses') step(responsesToChat);
  if (to === 'responses' && usesFunctions(bodyOf(result.parsed))) step(functionsToTools);
  if (to === 'responses') step(chatToResponses);
  if (bodyOf(source).$schema !== undefined) step((conversion) => convertSchema(conversion, from, to));
  return result;
}

/** An editor would go on judging the file by the old kind's schema. */
function convertSchema(conversion: Conversion, from: Kind, to: Kind): void {
  const address = asString(conversion.body.$schema) ?? '';
  const renamed = address.replace(new RegExp(`(?<![^/\\\\])${from}(?=\\.schema\\.json$)`), to);
  if (renamed === address) conversion.note(`Kept $schema, which may still describe a ${from} request.`);
  else conversion.edit(set(['$schema'], renamed));
}
