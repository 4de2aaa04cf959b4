import { isDeepStrictEqual } from 'node:util';
import type { Provider } from '../../providers/provider';
import type { Edit } from '../../json/edit';
import type { Json, JsonObject, Path } from '../../json/value';
import type { Kind } from '../../kinds/kind';
import { maskKeys } from '../../text/secrets';

/** A request as it was sent, and the answer to go on from. */
export interface Answered {
  kind: Kind;
  sent: JsonObject;
  reply: JsonObject;
  choice: number;
  /** False for a run that failed or was stopped. Only its text is kept, since calls and reasoning may be cut short. */
  complete: boolean;
  answeredBy: Provider;
  /** Where the file goes next. After a comparison this may not be who answered, and cannot take that one's state. */
  provider: Provider;
  /** Point at the stored reply with `previous_response_id`, in place of repeating the conversation. */
  byId?: boolean;
}

export interface Continuation {
  edits: Edit[];
  /** The value where the user types next, once the edits are made. */
  cursor: Path;
  /** The edits put the answer under another prompt than the one that it was given to. */
  promptChanged?: boolean;
  /** What the answer has that the edits do not add, in words for the user. */
  leftOut?: string;
}

/** Whether a value in the file is the one that was sent, of which a run keeps a copy with secrets masked. */
export const isAsSent = (value: Json, sent: Json): boolean =>
  isDeepStrictEqual(value, sent) || isDeepStrictEqual(JSON.parse(maskKeys(JSON.stringify(value))), sent);

export const NO_ANSWER = 'This run has no answer to add to the file.';
