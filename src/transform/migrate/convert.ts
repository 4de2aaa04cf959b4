import { applyEdits } from '../../json/edit';
import { ParsedText } from '../../json/parse';
import { asString } from '../../json/value';
import type { Kind } from '../../kinds/kind';
import type { Provider } from '../../providers/provider';
import { Refusal } from '../../text/refusal';
import { bodyOf } from '../body';
import { chatToResponses } from './chat-to-responses';
import { completionToChat } from './completion-to-chat';
import { functionsToTools } from './functions-to-tools';
import { RequestConversion } from './request-conversion';
import { responsesToChat } from './responses-to-chat';

/** No request is converted to a completion, which has neither roles nor tools. */
export type TargetKind = Exclude<Kind, 'completion'>;

export interface Converted {
  parsed: ParsedText;
  /** What did not carry over, and what was added to keep the request's meaning. */
  notes: string[];
  /** Those of the notes that tell of something lost. */
  losses: string[];
}

/** `source` is the provider whose defaults the request relied on. */
type Step = (conversion: RequestConversion, source: Provider) => void;

// Every conversion goes by way of chat.
const TO_CHAT: Record<Kind, Step[]> = { chat: [], completion: [completionToChat], responses: [responsesToChat] };
const FROM_CHAT: Record<TargetKind, Step[]> = { chat: [], responses: [functionsToTools, chatToResponses] };

/** A request in another kind's shape. Throws a Refusal if that kind cannot say the same. */
export function convert(
  source: ParsedText,
  from: Kind,
  to: TargetKind,
  providers: { from: Provider; to: Provider },
): Converted {
  const result: Converted = { parsed: source, notes: [], losses: [] };
  if (from === to) return result;
  if (!providers.to.kinds.includes(to)) {
    throw new Refusal(`${providers.to.name} is not known to take ${to} requests.`);
  }

  const steps = [...TO_CHAT[from], ...FROM_CHAT[to]];
  if (bodyOf(source).$schema !== undefined) steps.push((conversion) => convertSchema(conversion, from, to));
  for (const step of steps) {
    const conversion = new RequestConversion(bodyOf(result.parsed), providers.to);
    step(conversion, providers.from);
    if (conversion.edits.length > 0) result.parsed = new ParsedText(applyEdits(result.parsed, conversion.edits));
    result.notes.push(...conversion.notes);
    result.losses.push(...conversion.losses);
  }
  return result;
}

/** An editor would still check the file against the old kind's schema. */
function convertSchema(conversion: RequestConversion, from: Kind, to: Kind): void {
  const address = asString(conversion.body.$schema) ?? '';
  const renamed = address.replace(new RegExp(`(?<![^/\\\\])${from}(?=\\.schema\\.json$)`), to);
  if (renamed === address) conversion.note(`Kept $schema, which may still describe a ${from} request.`);
  else conversion.set(['$schema'], renamed);
}
