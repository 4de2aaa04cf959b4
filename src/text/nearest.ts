import { distance } from 'fastest-levenshtein';

/** A guess reads every known name, so where a file supplies both sides, only this many faults get one. */
export const MOST_GUESSES = 20;

const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

/** The known name that `written` is probably a slip for, if any is close enough. */
export function nearest(written: string, known: Iterable<string>): string | undefined {
  const target = plain(written);
  let best: string | undefined;
  // Any single letter is one edit from any other.
  let bestDistance = target.length <= 1 ? 1 : target.length <= 4 ? 2 : 3;
  for (const name of known) {
    const candidate = plain(name);
    if (Math.abs(candidate.length - target.length) >= bestDistance) continue;
    // Two swapped letters are one slip, though they are two edits.
    const edits = distance(target, candidate);
    const slips = edits === 2 && [...target].sort().join() === [...candidate].sort().join() ? 1 : edits;
    if (slips < bestDistance) [best, bestDistance] = [name, slips];
  }
  return best;
}
