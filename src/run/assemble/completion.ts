import { asString, type JsonObject } from '../../json/value';
import type { Emit } from './assembler';
import type { ChoiceAssembler } from './choices';
import { merge } from './merge';

export function completionChoice(index: number, emit: Emit): ChoiceAssembler {
  const members: JsonObject = { index, text: '', logprobs: null, finish_reason: null };
  return {
    members,
    choice: () => members,
    add(piece) {
      const text = asString(piece.text);
      if (text) emit({ type: 'text', choice: index, text });
      merge(members, piece);
    },
  };
}
