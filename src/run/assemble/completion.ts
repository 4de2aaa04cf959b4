import { asString, type JsonObject } from '../../json/value';
import type { Emit } from '.';
import type { ChoiceAssembler } from './choices';
import { merge } from './merge';

export class CompletionChoice implements ChoiceAssembler {
  private readonly members: JsonObject;

  constructor(
    private readonly index: number,
    private readonly emit: Emit,
  ) {
    this.members = { index, text: '', logprobs: null, finish_reason: null };
  }

  get isFinished(): boolean {
    return Boolean(this.members.finish_reason);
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
