import { asObject } from '../json/value';
import type { ParsedText } from '../json/parse';
import { Refusal } from '../text/refusal';
import { continueChat } from './continuation/chat';
import { continueCompletion } from './continuation/completion';
import { isAsSent, type Continuation, type Answered } from './continuation/answered';
import { continueResponses } from './continuation/responses';

const CONTINUE = { chat: continueChat, completion: continueCompletion, responses: continueResponses };
/** What else the model reads as its prompt, besides the text or list that the answer is added to. */
const PROMPT_FIELDS = { chat: [], completion: ['suffix'], responses: ['instructions', 'prompt', 'conversation'] };

/**
 * The edits that put an answer into its request file, ready for the next turn. The file may have changed since the
 * run; where that leaves no right place for the answer, a Refusal says why. An answer already there gives no edits.
 */
export function continueRequest(file: ParsedText, answered: Answered): Continuation {
  const request = asObject(file.value);
  if (!request) throw new Refusal('The file is not a valid JSON object. Fix it, then continue.');
  const { kind, sent } = answered;
  const continuation = CONTINUE[kind](answered, request, file);
  const differs = (field: string) => !isAsSent(request[field] ?? null, sent[field] ?? null);
  const promptChanged =
    continuation.edits.length > 0 && (continuation.promptChanged || PROMPT_FIELDS[kind].some(differs));
  return { ...continuation, promptChanged };
}
