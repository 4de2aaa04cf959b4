import { createHash } from 'node:crypto';
import { accessSync, constants, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Node } from 'jsonc-parser';
import { ParsedText } from '../json/parse';
import type { Kind } from '../kinds/kind';
import { replaceSpans } from '../text/lines';
import { escapeInvisible } from '../text/printable';
import { Refusal, unlessRefused } from '../text/refusal';
import { findSecrets } from '../text/secrets';
import { readText, systemReason } from '../workspace/read';
import { modelIdOf } from '../workspace/request-file';
import { createText } from '../workspace/write';
import { jsonNotation, layOut } from './layout';

export const REDACTED = 'REDACTED';

export interface SavedRequest {
  path: string;
  model: string | undefined;
  /** Otherwise the folder had it already. */
  isNew: boolean;
  hadSecret: boolean;
}

/** A folder that gets one request file for each distinct body. No file in it is ever changed. */
export class RequestFolder {
  readonly path: string;
  private readonly byName = new Map<string, SavedRequest>();

  /** Creates the folder if need be. Throws a Refusal. */
  constructor(given: string) {
    this.path = resolve(given);
    try {
      mkdirSync(this.path, { recursive: true });
      accessSync(this.path, constants.W_OK);
    } catch (error) {
      throw new Refusal(`${given} cannot be used as a folder: ${systemReason(error)}.`);
    }
  }

  /** Gives the same object for the same body. A text that is not JSON is saved too, so that lint can say why. */
  save(kind: Kind, body: ParsedText): SavedRequest {
    const laidOut = readable(body);
    const secrets = findSecrets(laidOut);
    const text = replaceSpans(laidOut, secrets, () => REDACTED);
    // The name comes from what is left, so that it neither tells of a secret nor changes with one.
    const parsed = secrets.length > 0 ? new ParsedText(text) : body;
    const [model, digest] = [modelIdOf({ parsed }), digestOf(parsed)];
    const nameOf = (copy: number): string => `${slugOf(model)}-${digest}${copy > 1 ? `-${copy}` : ''}.${kind}.json`;

    let saved = this.byName.get(nameOf(1));
    for (let copy = 1; !saved; copy += 1) {
      const path = join(this.path, nameOf(copy));
      const isNew = createText(path, text);
      // A file that was edited since it was saved no longer stands for this body.
      if (isNew || digestOfFile(path) === digest) saved = { path, model, isNew, hadSecret: secrets.length > 0 };
    }
    this.byName.set(nameOf(1), saved);
    return saved;
  }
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
  return createHash('sha256')
    .update(value === undefined ? text : canonical(tree!))
    .digest('hex')
    .slice(0, 12);
}

const digestOfFile = (path: string): string | undefined =>
  unlessRefused(() => digestOf(new ParsedText(readText(path))));

function slugOf(model = ''): string {
  const words = model.toLowerCase().match(/[a-z\d]+(\.\d+)*/g) ?? ['request'];
  return words.join('-').slice(0, 60);
}
