import { ParsedText } from '../../src/json/parse';

/** Reads a text in which ‸ marks a cursor and «» a selection. */
export function marked(source: string) {
  const selections: { start: number; end: number }[] = [];
  let text = '';
  for (const character of source) {
    if (character === '‸' || character === '«') selections.push({ start: text.length, end: text.length });
    else if (character === '»') selections.at(-1)!.end = text.length;
    else text += character;
  }
  return { text, parsed: new ParsedText(text), selections, cursor: selections[0]?.start ?? 0 };
}

export const replaced = (text: string, replacements) =>
  replacements.reduceRight((sofar, { start, end, text }) => sofar.slice(0, start) + text + sofar.slice(end), text);
