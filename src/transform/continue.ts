import { asObject } from '../request/json';
import type { ParsedText } from '../request/parse';
import { Refusal } from '../request/refusal';
import { continueChat } from './continuation/chat';
import { continueCompletion } from './continuation/completion';
import type { Continuation, Exchange } from './continuation/exchange';
import { continueResponses } from './continuation/responses';

const CONTINUE = { chat: continueChat, completion: continueCompletion, responses: continueResponses };

/**
 * The edits that put an answer into its request file, ready for the next turn. The file may have changed since the
 * run; where that leaves no right place for the answer, a Refusal says why. An answer already there gives no edits.
 */
export function continueRequest(file: ParsedText, exchange: Exchange): Continuation {
  const request = asObject(file.value);
  if (!request) throw new Refusal('The file is not a valid JSON object. Mend it, then continue.');
  return CONTINUE[exchange.kind](exchange, request, file);
}
