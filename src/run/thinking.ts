const [OPEN, CLOSE] = ['<think>', '</think>'];

/**
 * Separates the `<think>` block with which some local models begin their text. Until the text is complete, what could
 * be the start of a tag is held back, so that both parts only ever grow.
 */
export function splitThinking(text: string, complete = true): { thought: string; answer: string } {
  const start = text.trimStart();
  if (!start.startsWith(OPEN)) return { thought: '', answer: !complete && OPEN.startsWith(start) ? '' : text };
  const rest = start.slice(OPEN.length).trimStart();
  const end = rest.indexOf(CLOSE);
  if (end >= 0) return { thought: rest.slice(0, end), answer: rest.slice(end + CLOSE.length).trimStart() };
  const tag = rest.lastIndexOf('<');
  const isHeld = !complete && tag >= 0 && CLOSE.startsWith(rest.slice(tag));
  return { thought: isHeld ? rest.slice(0, tag) : rest, answer: '' };
}
