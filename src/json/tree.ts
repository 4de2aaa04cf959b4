import { createScanner, type JSONScanner, type Node, type NodeType } from 'jsonc-parser';
import { endOfContainer } from './measure';

/**
 * jsonc-parser's tree of a well-formed text, except that a container's children are read when they are first asked for.
 * A whole tree can take thirty times the room of its text, and a finding needs one path through it.
 */
export function lazyTree(text: string): Node {
  const scanner = createScanner(text, true);
  scanner.scan();
  return nodeAtToken(text, scanner, undefined);
}

type Building = { -readonly [Name in keyof Node]: Node[Name] };

class Branch implements Node {
  private read: Node[] | undefined;
  private end: number | undefined;

  constructor(
    private readonly text: string,
    readonly type: NodeType,
    readonly offset: number,
    readonly parent: Node | undefined,
  ) {}

  get length(): number {
    return (this.end ??= endOfContainer(this.text, this.offset)) - this.offset;
  }

  get children(): Node[] {
    return (this.read ??= childrenOf(this.text, this));
  }
}

function childrenOf(text: string, parent: Node): Node[] {
  const scanner = createScanner(text, true);
  const toNextValue = (): boolean => {
    do scanner.scan();
    while (text[scanner.getTokenOffset()] === ',' || text[scanner.getTokenOffset()] === ':');
    return text[scanner.getTokenOffset()] !== '}' && text[scanner.getTokenOffset()] !== ']';
  };
  const readValue = (owner: Node): Node => {
    const node = nodeAtToken(text, scanner, owner);
    scanner.setPosition(node.offset + node.length);
    return node;
  };

  const children: Node[] = [];
  scanner.setPosition(parent.offset + 1);
  while (toNextValue()) {
    if (parent.type === 'array') {
      children.push(readValue(parent));
      continue;
    }
    const property: Building = { type: 'property', offset: scanner.getTokenOffset(), length: 0, parent, children: [] };
    const key = readValue(property);
    toNextValue();
    property.children = [key, readValue(property)];
    property.length = scanner.getPosition() - property.offset;
    children.push(property);
  }
  return children;
}

/** The value that starts with the scanner's token. */
function nodeAtToken(text: string, scanner: JSONScanner, parent: Node | undefined): Node {
  const offset = scanner.getTokenOffset();
  const first = text[offset];
  if (first === '{' || first === '[') return new Branch(text, first === '{' ? 'object' : 'array', offset, parent);
  const length = scanner.getTokenLength();
  const value: unknown = first === '"' ? scanner.getTokenValue() : JSON.parse(text.slice(offset, offset + length));
  return { type: value === null ? 'null' : (typeof value as NodeType), offset, length, value, parent };
}
