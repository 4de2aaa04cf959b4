import { asArray, asObject, type JsonObject } from '../json/value';

/** Making a pattern takes as long as parsing dozens of chunks, so only a long stream is worth it. */
const CHUNKS_BETWEEN_TRIES = 100;
const LONGEST_CHUNK = 2000;
const TEXT_MEMBERS = ['content', 'reasoning_content', 'reasoning'];
const [TEXT, PADDING] = ['<llmreq text>', '<llmreq padding>'];
const IN_JSON_STRING = String.raw`(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*`;

/**
 * Most chunks of a chat stream repeat the one before, but for their text and padding. A pattern that proves this is
 * several times as quick as parsing them.
 */
export class Repeats {
  private pattern: RegExp | undefined;
  private place = { index: 0, member: '' };
  /** As JSON spells them. */
  private texts: string[] = [];
  private parsed = 0;

  /** Keeps the text of a chunk if it repeats the one before. */
  take(data: string): boolean {
    const match = data.length <= LONGEST_CHUNK && this.pattern?.exec(data);
    if (match) this.texts.push(match[1]!);
    return Boolean(match);
  }

  /** One chunk that holds the texts that were kept since the last time. */
  flush(): JsonObject | undefined {
    if (this.texts.length === 0) return undefined;
    const text = JSON.parse(`"${this.texts.join('')}"`) as string;
    this.texts = [];
    return { choices: [{ index: this.place.index, delta: { [this.place.member]: text } }] };
  }

  /** Takes each chunk that had to be parsed, after a flush. */
  note(chunk: JsonObject): void {
    this.pattern = undefined;
    if ((this.parsed += 1) % CHUNKS_BETWEEN_TRIES !== 0) return;
    const choices = asArray(chunk.choices);
    const { index, delta: given, ...ofChoice } = asObject(choices[0]) ?? {};
    const delta = asObject(given) ?? {};
    const member = TEXT_MEMBERS.find((name) => delta[name] && typeof delta[name] === 'string');
    if (!member || choices.length > 1 || typeof index !== 'number' || chunk.type !== undefined) return;
    // Anything else in a choice, such as log probabilities, may add up from chunk to chunk.
    const others = Object.values({ ...delta, role: null, [member]: null }).concat(Object.values(ofChoice));
    if (others.some((value) => value !== null && value !== '')) return;

    const sample = { ...chunk, choices: [{ ...asObject(choices[0]), delta: { ...delta, [member]: TEXT } }] };
    const text = JSON.stringify(chunk.obfuscation === undefined ? sample : { ...sample, obfuscation: PADDING });
    if (text.length > LONGEST_CHUNK || JSON.stringify(chunk).includes('<llmreq ')) return;
    const source = text
      .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      .replace(TEXT, `(${IN_JSON_STRING})`)
      .replace(PADDING, IN_JSON_STRING);
    this.pattern = new RegExp(`^${source}$`);
    this.place = { index, member };
  }
}
