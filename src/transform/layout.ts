import type { Node } from 'jsonc-parser';

/** How a language writes the parts of a JSON value. */
export interface Notation {
  indent: string;
  key(node: Node): string;
  scalar(node: Node): string;
  trailingComma: boolean;
  /** Spaces inside the braces of an object on one line. */
  padded: boolean;
}

const WIDTH = 72;

/** A value laid out for reading: what is short stays on one line, and the rest gets a line for each member. */
export function layOut(node: Node, notation: Notation, margin = ''): string {
  if (!node.children) return notation.scalar(node);
  const inner = margin + notation.indent;
  const members = node.children.map((child) => {
    if (child.type !== 'property') return layOut(child, notation, inner);
    const [key, value] = child.children as [Node, Node];
    return `${notation.key(key)}: ${layOut(value, notation, inner)}`;
  });
  const [open, close] = node.type === 'array' ? '[]' : '{}';
  if (members.length === 0) return `${open}${close}`;

  const length = members.reduce((sum, member) => sum + member.length + 2, margin.length);
  if (node.parent && length <= WIDTH) {
    const pad = notation.padded && node.type === 'object' ? ' ' : '';
    return `${open}${pad}${members.join(', ')}${pad}${close}`;
  }
  return `${open}\n${inner}${members.join(`,\n${inner}`)}${notation.trailingComma ? ',' : ''}\n${margin}${close}`;
}

/** JSON with its numbers and strings spelt as they are in `text`. */
export function jsonNotation(text: string): Notation {
  const spelling = ({ offset, length }: Node): string => text.slice(offset, offset + length);
  return { indent: '  ', key: spelling, scalar: spelling, trailingComma: false, padded: true };
}
