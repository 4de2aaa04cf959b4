import { accessSync, constants, mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Node } from 'jsonc-parser';
import { ParsedText } from '../json';
import type { Kind } from '../kinds';
import { replaceKeys } from '../run';
import {
  escapeInvisible,
  findSecrets,
  getOrCreate,
  looksLikeToken,
  Refusal,
  replaceSpans,
  sha256,
  unlessRefused,
  type Secret,
} from '../text';
import { createText, keysAround, modelIdOf, readText, systemReason, writingTo } from '../workspace';
import { jsonNotation, layOut } from './layout';

export const REDACTED = 'REDACTED';

export interface SavedRequest {
  path: string;
  model: string | undefined;
  /** Otherwise the folder had it already. */
  isNew: boolean;
  hadSecret: boolean;
}

/** A folder that gets one request file for each distinct body. No file that was there before is changed. */
export class RequestFolder {
  readonly path: string;
  private readonly keys = new Set<string>();
  /** By a body's first name. */
  private readonly byName = new Map<string, SavedRequest>();
  /** What this run wrote, and how many keys it knew then. */
  private readonly written: { saved: SavedRequest; kind: Kind; mark: string; keys: number }[] = [];

  /** Creates the folder if need be. Throws a Refusal. */
  constructor(given: string) {
    this.path = resolve(given);
    this.leaveOut([process.cwd(), this.path].flatMap(keysAround));
    try {
      mkdirSync(this.path, { recursive: true });
      accessSync(this.path, constants.W_OK);
    } catch (error) {
      throw new Refusal(`${given} cannot be used as a folder: ${systemReason(error)}.`);
    }
  }

  /** Keeps these keys out of the files from now on, even where nothing in a body shows them to be secret. */
  leaveOut(keys: string[]): this {
    for (const key of keys) this.keys.add(key);
    return this;
  }

  /** Gives the same object for the same body. A text that is not JSON is saved too, so that lint can say why. */
  save(kind: Kind, body: ParsedText, knownMark?: string): SavedRequest {
    const laidOut = readable(body);
    const withoutKeys = replaceKeys(laidOut, [...this.keys], REDACTED);
    const secrets = findSecrets(withoutKeys);
    const text = replaceSpans(withoutKeys, secrets, () => REDACTED);
    const hadSecret = text !== laidOut;
    // The digest comes from what is left, so that it neither tells of a key nor changes with one.
    const parsed = hadSecret ? new ParsedText(text) : body;
    const [model, digest] = [modelIdOf({ parsed }), digestOf(parsed)];
    const mark = knownMark ?? markOf(withoutKeys, secrets);
    const nameOf = (copy: number): string =>
      `${slugOf(model)}-${digest}${mark}${copy > 1 ? `-${copy}` : ''}.${kind}.json`;

    return getOrCreate(this.byName, nameOf(1), () => {
      for (let copy = 1; ; copy += 1) {
        const path = join(this.path, nameOf(copy));
        const isNew = createText(path, text);
        // A file that was edited since it was saved no longer stands for this body.
        if (!isNew && digestOfFile(path) !== digest) continue;
        const saved = { path, model, isNew, hadSecret };
        if (isNew) this.written.push({ saved, kind, mark, keys: this.keys.size });
        return saved;
      }
    });
  }

  /** Saves anew each file of this run that quotes a key which came later. Returns what took the place of each. */
  hideLateKeys(): Map<SavedRequest, SavedRequest> {
    const moves = new Map<SavedRequest, SavedRequest>();
    for (const { saved, kind, mark } of this.written.filter(({ keys }) => keys < this.keys.size)) {
      const text = unlessRefused(() => readText(saved.path)) ?? '';
      if (replaceKeys(text, [...this.keys], REDACTED) === text) continue;
      moves.set(saved, this.save(kind, new ParsedText(text), mark));
      writingTo(saved.path, () => rmSync(saved.path));
    }
    return moves;
  }
}

/**
 * What is only labelled as a secret may be the subject of the prompt, so another value is another request. A value
 * that could be guessed is left out, since its hash would confirm the guess.
 */
function markOf(text: string, secrets: Secret[]): string {
  const values = secrets.flatMap(({ by, start, end }) => (by === 'label' ? text.slice(start, end) : []));
  const tokens = values.filter(looksLikeToken).sort().join('\n');
  return tokens && `-${sha256(tokens).slice(0, 8)}`;
}

/** Python writes all beyond ASCII as escapes, and Go writes < and & so. Numbers keep their spelling. */
function readable({ text, value, tree }: ParsedText): string {
  if (value === undefined) return text;
  const spell = (node: Node): string => escapeInvisible(scalarText(node, text));
  return `${layOut(tree!, { ...jsonNotation(text), key: spell, scalar: spell })}\n`;
}

const scalarText = ({ type, value, offset, length }: Node, text: string): string =>
  type === 'string' ? JSON.stringify(value) : text.slice(offset, offset + length);

/** The same for any spacing, escapes and order of keys. Users keep these names, so it must never change. */
function digestOf({ text, value, tree }: ParsedText): string {
  const canonical = (node: Node): string => {
    if (!node.children) return scalarText(node, text);
    const members = node.children.map(canonical);
    // A model writes its output in the order of a schema's properties.
    if (node.type === 'object' && node.parent?.children![0]!.value !== 'properties') members.sort();
    return `${node.type}(${members.join()})`;
  };
  return sha256(value === undefined ? text : canonical(tree!)).slice(0, 12);
}

const digestOfFile = (path: string): string | undefined =>
  unlessRefused(() => digestOf(new ParsedText(readText(path))));

function slugOf(model = ''): string {
  const words = model.toLowerCase().match(/[a-z\d]+(\.\d+)*/g) ?? ['request'];
  return words.join('-').slice(0, 60);
}
