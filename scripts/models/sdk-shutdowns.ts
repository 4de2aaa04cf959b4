import { readFileSync } from 'node:fs';

/** By model, the shutdown dates that OpenAI's SDK lists in a comment. */
export function sdkShutdowns(): Map<string, string> {
  const types = readFileSync('node_modules/openai/resources/shared.d.ts', 'utf8');
  const comment = types.slice(0, types.indexOf('export type ChatModel')).replace(/\s*\n \*\s*/g, ' ');
  const notes = [...comment.matchAll(/- ("[^:]+"): Announced shutdown date: ([\d-]+)/g)];
  return new Map(notes.flatMap(([, ids, date]) => (JSON.parse(`[${ids}]`) as string[]).map((id) => [id, date!])));
}
