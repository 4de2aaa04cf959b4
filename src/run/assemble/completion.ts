import { asString, type JsonObject } from '../../json/value';
import type { Emit } from './assembler';
import type { ChoiceAssembler } from './choices';
import { merge } from './merge';

export class CompletionChoice implements ChoiceAssembler {
  readonly members: JsonObject;

  constructor(
    private readonly index: number,
    private readonly emit: Emit,
  ) {
    this.members = { index, text: '', logprobs: null, finish_reason: null };
  }

  add(piece: JsonObject): void {
    const text = asString(piece.text);
    if (text) this.emit({ type: 'text', choice: this.index, text });
    merge(this.members, piece);
  }

  choice(): JsonObject {
    return this.members;
  }
}
