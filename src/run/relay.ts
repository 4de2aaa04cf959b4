import type { Redactor } from './redactor';
import type { AnswerUpdate, SendOptions, StatusUpdate, Update } from './types';

type Piece = Exclude<AnswerUpdate, { type: 'step' | 'citation' }>;
type TextPiece = Extract<Piece, { text: string }>;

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

  private updates: Update[] = [];
  /** Text is joined for as long as it can be, since one search of it is quicker than many. */
  private unchecked: Piece | undefined;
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
    const { unchecked } = this;
    if ('text' in update && continues(unchecked, update)) {
      unchecked.text += update.text;
      return;
    }
    this.firstUpdateAt ??= performance.now();
    this.check();
    if (update.type !== 'step' && update.type !== 'citation') {
      this.unchecked = update;
      return;
    }
    this.passShortDoubts(update.choice);
    this.updates.push(this.redactor.hideInJson(update));
  };

  addStatus(update: StatusUpdate): void {
    this.check();
    this.updates.push(this.redactor.hideInJson(update));
  }

  /** Takes an event after its updates. */
  addEvent(name: string | undefined, data: string, isError: boolean): void {
    if (!this.listeners.onRaw) return;
    this.addRaw(`${name ? `event: ${name}\n` : ''}data: ${data.replaceAll('\n', '\ndata: ')}\n\n`, isError);
  }

  addRaw(text: string, isError = false): void {
    if (!this.listeners.onRaw) return;
    this.check();
    // Log probabilities list the answer's tokens one by one.
    if (this.endsKey) this.rawInDoubt = WITHHELD;
    else if (this.echoed && /"tokens?"/.test(text)) this.rawInDoubt += WITHHELD;
    else this.rawInDoubt += isError ? this.redactor.hideInError(text) : this.redactor.hide(text);
    this.endsKey = false;
    if (![...this.doubts.values()].some(({ text, passed }) => passed < text.length)) this.passRaw();
  }

  flush(): void | Promise<void> {
    this.check();
    const { raw, updates } = this;
    this.raw = '';
    this.updates = [];
    if (raw) this.listeners.onRaw?.(raw);
    if (updates.length > 0) return this.listeners.onUpdates?.(updates);
  }

  /** No more is coming, so what was in doubt is no key, or one that was cut short. */
  end(): void | Promise<void> {
    this.check();
    for (const doubt of this.doubts.values()) this.settle(doubt);
    this.passRaw();
    return this.flush();
  }

  private settle(doubt: Doubt): void {
    const text = this.redactor.hideInWhole(doubt.text);
    if (text === doubt.text) return this.pass(doubt);
    this.echoed = true;
    this.rawInDoubt &&= WITHHELD;
    this.push(doubt.piece, text);
  }

  private check(): void {
    const piece = this.unchecked;
    if (!piece) return;
    this.unchecked = undefined;
    const lane = `${piece.choice} ${piece.type === 'tool-call' ? piece.call : piece.type}`;
    let doubt = this.doubts.get(lane);
    this.doubts.delete(lane);
    // The end of one message must not move to the start of the next.
    if (doubt && 'text' in piece && !continues(doubt.piece, piece)) {
      this.settle(doubt);
      doubt = undefined;
    }
    this.passShortDoubts(piece.choice);

    const joined = (doubt?.text ?? '') + (piece.type === 'tool-call' ? piece.arguments : piece.text);
    const text = this.redactor.hide(joined);
    let passed = doubt?.passed ?? 0;
    if (text !== joined) {
      this.echoed = true;
      this.endsKey ||= doubt !== undefined;
      if (!text.startsWith(joined.slice(0, passed))) passed = 0;
    }
    const from = this.redactor.doubtfulFrom(text);
    if (from < text.length) {
      this.doubts.set(lane, { piece, text: text.slice(from), passed: Math.max(0, passed - from) });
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
    } else if (continues(last, piece)) {
      last.text += text;
    } else if (text) {
      this.updates.push({ ...piece, text });
    }
  }
}

function continues(earlier: Update | undefined, piece: TextPiece): earlier is TextPiece {
  return earlier?.type === piece.type && earlier.choice === piece.choice && earlier.message === piece.message;
}
