import type { JsonObject } from '../../json/value';
import { citationIn, MESSAGE_GAP, readItem, type Citation } from '../parts';
import type { Emit } from '.';

type Said = 'text' | 'refusal' | 'reasoning' | 'arguments';

/** What has been told of one item. */
interface Told extends Record<Said, string> {
  message?: number;
  call?: number;
  callLabel?: string;
  step?: number;
  stepLabel?: string;
  citations: number;
}

/** Turns the items of a response into updates, telling each thing once, whether it comes in pieces, whole or both. */
export class ItemTeller {
  private readonly told = new Map<object, Told>();
  private messages = 0;
  private refusals = 0;
  private calls = 0;
  private steps = 0;
  private lastThought: object | undefined;

  constructor(private readonly emit: Emit) {}

  /** All the answer's text that has been told. */
  get text(): string {
    return [...this.told.values()].map(({ text }) => text).join('');
  }

  /** `owner` stands for an item throughout its life, and `part` for the paragraph that the text belongs to. */
  say(owner: object, type: Said, text: string, part: object): void {
    const told = this.toldOf(owner);
    if (type === 'arguments') {
      this.emit({ type: 'tool-call', choice: 0, call: (told.call ??= this.calls++), arguments: text });
      told.arguments += text;
      return;
    }
    if (type === 'text') {
      const message = (told.message ??= this.messages++);
      this.emit(message === 0 ? { type, choice: 0, text } : { type, choice: 0, text, message });
      told.text += text;
      return;
    }
    const isNext = type === 'refusal' ? !told.refusal && this.refusals++ > 0 : (this.lastThought ?? part) !== part;
    const gap = isNext ? MESSAGE_GAP : '';
    if (type === 'reasoning') this.lastThought = part;
    told[type] += (told[type] && gap) + text;
    this.emit({ type, choice: 0, text: gap + text });
  }

  cite(owner: object, annotation: JsonObject): void {
    const citation = citationIn(annotation);
    if (citation) this.addCitation(this.toldOf(owner), citation);
  }

  /** Tells whatever an item holds beyond what has been told of it. */
  catchUp(owner: object, item: JsonObject): void {
    const told = this.toldOf(owner);
    const { call, step, citations, ...words } = readItem(item);
    if (call && told.callLabel !== `${call.id} ${call.name}` && (!told.callLabel || !told.arguments)) {
      told.callLabel = `${call.id} ${call.name}`;
      const { id, name } = call;
      this.emit({ type: 'tool-call', choice: 0, call: (told.call ??= this.calls++), id, name, arguments: '' });
    }
    for (const type of ['reasoning', 'text', 'refusal', 'arguments'] as const) {
      const whole = type === 'arguments' ? (call?.arguments ?? '') : words[type];
      if (whole.length <= told[type].length || !whole.startsWith(told[type])) continue;
      this.say(owner, type, whole.slice(told[type].length), (told[type] && this.lastThought) || owner);
    }
    for (const citation of citations.slice(told.citations)) this.addCitation(told, citation);
    if (step && told.stepLabel !== JSON.stringify(step)) {
      told.stepLabel = JSON.stringify(step);
      this.emit({ type: 'step', choice: 0, step: (told.step ??= this.steps++), ...step });
    }
  }

  private addCitation(told: Told, citation: Citation): void {
    told.citations += 1;
    this.emit({ type: 'citation', choice: 0, ...citation });
  }

  private toldOf(owner: object): Told {
    let told = this.told.get(owner);
    if (!told) this.told.set(owner, (told = { text: '', refusal: '', reasoning: '', arguments: '', citations: 0 }));
    return told;
  }
}
