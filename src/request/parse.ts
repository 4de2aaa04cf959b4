import { createScanner, parseTree, getNodeValue, type Node, type ParseError } from 'jsonc-parser';
import type { Json, Path } from './json';
import type { Span } from './lines';
import { MAX_FILE_BYTES, TOO_LARGE } from './read';
import { measure } from './measure';
import { explainSyntax } from './syntax';

export const MAX_DEPTH = 200;

/** Why a text is not one plain JSON value. */
export interface TextProblem extends Span {
  /** `foreign` is a syntax error whose origin is known, such as Python or a word processor. */
  cause: 'limit' | 'syntax' | 'foreign' | 'comment' | 'trailing-comma' | 'duplicate-key';
  message: string;
  path: Path;
}

/** A text and the JSON in it. Positions are worked out only when asked for, which a clean file never does. */
export class ParsedText {
  /** Absent when a limit or a syntax error leaves the meaning unknown. Of duplicate keys, the last counts. */
  readonly value: Json | undefined;
  /** Includes comments and trailing commas; whether those are allowed is the caller's business. */
  readonly problems: TextProblem[] = [];
  private root: Node | undefined;
  private readonly members = new Map<Node, Map<string, Node>>();

  constructor(readonly text: string) {
    if (text.length > MAX_FILE_BYTES) {
      this.problems.push({ cause: 'limit', message: TOO_LARGE, path: [], start: 0, end: 0 });
      return;
    }
    const { keys, tooDeepAt } = measure(text, MAX_DEPTH);
    if (tooDeepAt !== undefined) {
      const message = `The file is nested more than ${MAX_DEPTH} levels deep, the most that llmreq reads.`;
      this.problems.push({ cause: 'limit', message, path: [], start: tooDeepAt, end: tooDeepAt + 1 });
      return;
    }
    this.value = this.parse();
    if (this.value !== undefined && countKeys(this.value) !== keys) this.findDuplicates(this.tree, []);
  }

  /** The syntax tree, as far as one can be made. A text beyond the limits has none. */
  get tree(): Node | undefined {
    if (this.problems[0]?.cause === 'limit') return undefined;
    return (this.root ??= parseTree(this.source, [], { allowTrailingComma: true }));
  }

  nodeAt(path: Path): Node | undefined {
    return path.reduce<Node | undefined>((node, step) => node && this.childOf(node, step), this.tree);
  }

  /** The exact text of a value, which keeps what a JavaScript number would round. */
  textAt(path: Path): string | undefined {
    const node = this.nodeAt(path);
    return node && this.text.slice(node.offset, node.offset + node.length);
  }

  /**
   * The smallest range that stands for a place: a plain value, or the key or opening bracket of a container. A place
   * that does not exist is stood for by the nearest one around it.
   */
  locate(path: Path, on: 'key' | 'value' = 'value'): Span {
    const node = this.nodeAt(path);
    if (!node) return path.length > 0 ? this.locate(path.slice(0, -1), 'key') : { start: 0, end: 0 };
    const key = node.parent?.type === 'property' ? node.parent.children?.[0] : undefined;
    if (key && (on === 'key' || node.children?.length)) return spanOf(key);
    return node.children?.length ? { start: node.offset, end: node.offset + 1 } : spanOf(node);
  }

  /** The text with a space for its byte order mark, so that offsets stay true. */
  private get source(): string {
    return this.text.startsWith('\uFEFF') ? ` ${this.text.slice(1)}` : this.text;
  }

  private parse(): Json | undefined {
    const { source } = this;
    try {
      return JSON.parse(source) as Json;
    } catch {
      const errors: ParseError[] = [];
      this.root = parseTree(source, errors, { allowTrailingComma: true });
      if (errors[0] || !this.root) {
        this.problems.push({ path: [], ...explainSyntax(source, errors[0]) });
        return undefined;
      }
      this.findExtensions(source);
      // By way of JSON.parse, objects get the prototype and the handling of "__proto__" that plain JSON gives.
      return JSON.parse(JSON.stringify(getNodeValue(this.root))) as Json;
    }
  }

  private findExtensions(source: string): void {
    const scanner = createScanner(source);
    let comma: number | undefined;
    while (scanner.getPosition() < source.length) {
      scanner.scan();
      const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
      const first = source[start]!;
      if (first === '/') {
        const message = 'JSON has no comments. A request file that ends in .jsonc may have them.';
        this.problems.push({ cause: 'comment', message, path: [], start, end });
      } else if (first.trim() !== '') {
        if (comma !== undefined && (first === '}' || first === ']')) {
          const message = 'JSON allows no comma after the last item.';
          this.problems.push({ cause: 'trailing-comma', message, path: [], start: comma, end: comma + 1 });
        }
        comma = first === ',' ? start : undefined;
      }
    }
  }

  private findDuplicates(node: Node | undefined, path: Path): void {
    const seen = new Set<string>();
    node?.children?.forEach((child, index) => {
      if (child.type !== 'property') return this.findDuplicates(child, [...path, index]);
      const [key, value] = child.children as [Node, Node];
      const name = key.value as string;
      if (seen.has(name)) {
        const message = `${JSON.stringify(name)} is set twice in this object. Keep one.`;
        this.problems.push({ cause: 'duplicate-key', message, path: [...path, name], ...spanOf(key) });
      }
      seen.add(name);
      if (value.children) this.findDuplicates(value, [...path, name]);
    });
  }

  private childOf(node: Node, step: string | number): Node | undefined {
    if (node.type === 'array') return node.children?.[Number(step)];
    if (node.type !== 'object') return undefined;
    let members = this.members.get(node);
    if (!members) {
      members = new Map(node.children?.map(({ children }) => [children![0]!.value as string, children![1]!]));
      this.members.set(node, members);
    }
    return members.get(String(step));
  }
}

export const spanOf = ({ offset, length }: Node): Span => ({ start: offset, end: offset + length });

function countKeys(value: Json | undefined): number {
  if (typeof value !== 'object' || value === null) return 0;
  const children = Object.values(value);
  let count = Array.isArray(value) ? 0 : children.length;
  for (const child of children) count += countKeys(child);
  return count;
}
