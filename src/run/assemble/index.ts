import type { JsonObject } from '../../request/json';
import type { AnswerUpdate, PreparedRequest } from '../types';
import { ChatChoice } from './chat';
import { ChoicesAssembler } from './choices';
import { CompletionChoice } from './completion';
import { ResponsesAssembler } from './responses';

export type Emit = (update: AnswerUpdate) => void;

/** Turns a stream's events into updates as they come, and into the reply that the API gives when not streaming. */
export interface Assembler {
  add(event: JsonObject): void;
  /** An event has said that no other follows. */
  readonly isClosed: boolean;
  /** Whether the answer is whole, if the stream ends here. */
  isFinished(sawEndMarker: boolean): boolean;
  /** Undefined until some part of a reply has come. */
  reply(): JsonObject | undefined;
}

export function assemblerFor({ kind, choices }: Pick<PreparedRequest, 'kind' | 'choices'>, emit: Emit): Assembler {
  if (kind === 'responses') return new ResponsesAssembler(emit);
  if (kind === 'chat') return new ChoicesAssembler('chat.completion', choices, (index) => new ChatChoice(index, emit));
  return new ChoicesAssembler('text_completion', choices, (index) => new CompletionChoice(index, emit));
}
