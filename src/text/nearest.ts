import { distance } from 'fastest-levenshtein';

/** A guess reads every known name, so where a file supplies both sides, only this many mistakes get one. */
export const MOST_GUESSES = 20;

const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

/** The known name that `written` is probably a typo of, if any is close enough. */
export function nearest(written: string, known: Iterable<string>, mostEdits = 2): string | undefined {
  const target = plain(written);
  let best: string | undefined;
  // Any single letter is one edit from any other.
  let bestDistance = target.length <= 1 ? 1 : target.length <= 4 ? 2 : mostEdits + 1;
  for (const name of known) {
    const candidate = plain(name);
    if (Math.abs(candidate.length - target.length) >= bestDistance) continue;
    // Two swapped letters are one typo, though they are two edits.
    const edits = distance(target, candidate);
    const typos = edits === 2 && [...target].sort().join() === [...candidate].sort().join() ? 1 : edits;
    if (typos < bestDistance) [best, bestDistance] = [name, typos];
  }
  return best;
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(written: string, known: Iterable<string>): string {
  const meant = nearest(written, known);
  return meant ? ` Did you mean "${meant}"?` : '';
}
