import type { JsonObject } from '../../json/value';
import type { AnswerUpdate } from '../types';

export type Emit = (update: AnswerUpdate) => void;

/** Turns a stream's events into updates as they come, and into the reply that the API gives when not streaming. */
export interface Assembler {
  add(event: JsonObject): void;
  /** Takes a reply that did not come as events. A background response may be taken again as it grows. */
  addWhole(reply: JsonObject): void;
  /** An event has said that no other follows. */
  readonly isClosed: boolean;
  /** Whether the text that came in pieces is not the text of this reply. */
  differsFrom(reply: JsonObject): boolean;
  /** Whether the answer is whole, if the stream ends here. */
  isFinished(sawEndMarker: boolean): boolean;
  /** Undefined until some part of a reply has come. */
  reply(): JsonObject | undefined;
}
