import type { Kind } from '../../kinds/kind';
import type { Assembler, Emit } from './assembler';
import { ChatChoice } from './chat';
import { ChoicesAssembler } from './choices';
import { completionChoice } from './completion';
import { ItemEmitter } from './item-emitter';
import { ResponsesAssembler } from './responses';

/** `choices`: how many the request asks for. */
export const ASSEMBLERS: Record<Kind, (choices: number, emit: Emit) => Assembler> = {
  chat: (choices, emit) =>
    new ChoicesAssembler('chat.completion', choices, emit, (index) => new ChatChoice(index, emit)),
  completion: (choices, emit) =>
    new ChoicesAssembler('text_completion', choices, emit, (index, { delta, text }) =>
      // Mistral streams completions in chat's shape.
      delta && text === undefined ? new ChatChoice(index, emit) : completionChoice(index, emit),
    ),
  responses: (_, emit) => new ResponsesAssembler(new ItemEmitter(emit)),
};
