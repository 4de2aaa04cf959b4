import type { Redactor } from './redactor';
import type { AnswerUpdate, SendOptions } from './types';

type Piece = Exclude<AnswerUpdate, { type: 'step' | 'citation' }>;

/** The end of a text that could be the start of a key. */
interface Doubt {
  piece: Piece;
  text: string;
  /** How much of it has been passed on all the same. */
  passed: number;
}

/** So little of a key tells nothing. */
const HARMLESS_LENGTH = 3;
const WITHHELD = ': withheld, as the key could be read from it\n\n';

/**
 * Passes updates and raw events on, a batch for each read, without the key. A model spells a key a few characters at a
 * time, so text that could be the start of one waits for what follows, and so do the events that carried it.
 */
export class Relay {
  /** The answer has spelt out the key. */
  echoed = false;
  firstUpdateAt: number | undefined;

  private updates: AnswerUpdate[] = [];
  private readonly doubts = new Map<string, Doubt>();
  private raw = '';
  private rawInDoubt = '';
  /** The event at hand ends a key that earlier ones began. */
  private endsKey = false;

  constructor(
    private readonly redactor: Redactor,
    private readonly listeners: Pick<SendOptions, 'onUpdates' | 'onRaw'>,
  ) {}

  readonly addUpdate = (update: AnswerUpdate): void => {
    this.firstUpdateAt ??= performance.now();
    if (update.type === 'step' || update.type === 'citation') {
      this.passShortDoubts(update.choice);
      this.updates.push(this.redactor.hideInJson(update));
    } else {
      this.addPiece(update);
    }
  };

  /** Takes an event after its updates. */
  addEvent(name: string | undefined, data: string, isError: boolean): void {
    if (!this.listeners.onRaw) return;
    this.addRaw(`${name ? `event: ${name}\n` : ''}data: ${data.replaceAll('\n', '\ndata: ')}\n\n`, isError);
  }

  addRaw(text: string, isError = false): void {
    if (!this.listeners.onRaw) return;
    // Log probabilities list the answer's tokens one by one.
    if (this.endsKey) this.rawInDoubt = WITHHELD;
    else if (this.echoed && /"tokens?"/.test(text)) this.rawInDoubt += WITHHELD;
    else this.rawInDoubt += isError ? this.redactor.hideInError(text) : this.redactor.hide(text);
    this.endsKey = false;
    if (![...this.doubts.values()].some(({ text, passed }) => passed < text.length)) this.passRaw();
  }

  flush(): void | Promise<void> {
    const { raw, updates } = this;
    this.raw = '';
    this.updates = [];
    if (raw) this.listeners.onRaw?.(raw);
    if (updates.length > 0) return this.listeners.onUpdates?.(updates);
  }

  /** No more is coming, so what was in doubt is no key. */
  end(): void | Promise<void> {
    for (const doubt of this.doubts.values()) this.pass(doubt);
    this.passRaw();
    return this.flush();
  }

  private addPiece(piece: Piece): void {
    let doubt: Doubt | undefined;
    if (this.doubts.size > 0) {
      doubt = this.doubts.get(laneOf(piece));
      this.doubts.delete(laneOf(piece));
      this.passShortDoubts(piece.choice);
    }
    const joined = (doubt?.text ?? '') + textOf(piece);
    const text = this.redactor.hide(joined);
    let passed = doubt?.passed ?? 0;
    if (text !== joined) {
      this.echoed = true;
      this.endsKey ||= doubt !== undefined;
      if (!text.startsWith(joined.slice(0, passed))) passed = 0;
    }
    const from = this.redactor.doubtfulFrom(text);
    if (from < text.length) {
      this.doubts.set(laneOf(piece), { piece, text: text.slice(from), passed: Math.max(0, passed - from) });
    }
    this.push(piece, text.slice(passed, from));
  }

  /** A choice has moved on, say from reasoning to text, and a last letter should not be left behind. */
  private passShortDoubts(choice: number): void {
    for (const doubt of this.doubts.values()) {
      if (doubt.piece.choice === choice && doubt.text.length <= HARMLESS_LENGTH) this.pass(doubt);
    }
  }

  private pass(doubt: Doubt): void {
    if (doubt.passed < doubt.text.length) this.push(doubt.piece, doubt.text.slice(doubt.passed));
    doubt.passed = doubt.text.length;
  }

  private passRaw(): void {
    this.raw += this.rawInDoubt;
    this.rawInDoubt = '';
  }

  private push(piece: Piece, text: string): void {
    const last = this.updates.at(-1);
    if (piece.type === 'tool-call') {
      this.updates.push({ ...this.redactor.hideInJson({ ...piece, arguments: '' }), arguments: text });
    } else if (last?.type === piece.type && last.choice === piece.choice) {
      last.text += text;
    } else if (text) {
      this.updates.push({ type: piece.type, choice: piece.choice, text });
    }
  }
}

const textOf = (piece: Piece): string => (piece.type === 'tool-call' ? piece.arguments : piece.text);
const laneOf = (piece: Piece): string => `${piece.choice} ${piece.type === 'tool-call' ? piece.call : piece.type}`;
