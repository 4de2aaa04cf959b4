import { parseEvents, YAMLException, type Event } from 'js-yaml';
import { replaceSpans, type Span } from '../../../text/lines';
import { Unreadable } from './part';

export const MAX_DEPTH = 200;

/** Base64, which is most of a request with an image or a file. To YAML, only its start can matter. */
const LONG_RUN = /[\w+/]{256}[\w+/]*/y;
/** Runs are looked for only this far apart, so that prose is passed over quickly. */
const STRIDE = 256;
/** Enough for the longest escape that a run may start within. */
const KEPT = 10;
/** How older versions of libyaml end a string whose last character is a line break. It is not valid YAML. */
const UNINDENTED_QUOTE = /(?:\r?\n){2,9}'$/gm;
const OFFSETS = ['start', 'valueStart', 'valueEnd', 'anchorStart', 'anchorEnd', 'tagStart', 'tagEnd'] as const;

/** The parser's events for a text, which it reads without its long runs of base64. Throws Unreadable. */
export function eventsIn(text: string): Event[] {
  /** The last character that is kept of each run, in the shorter text, and how much has been left out up to there. */
  const cuts: { at: number; total: number }[] = [];
  const shorter = replaceSpans(text, longRunsIn(text), ({ start, end }) => {
    const before = cuts.at(-1)?.total ?? 0;
    cuts.push({ at: start - before + KEPT - 1, total: before + end - start - KEPT });
    return text.slice(start, start + KEPT);
  });
  const events = parse(shorter);
  if (cuts.length === 0) return events;

  let passed = 0;
  const restore = (offset: number): number => {
    while (passed < cuts.length && cuts[passed]!.at < offset) passed += 1;
    while (passed > 0 && cuts[passed - 1]!.at >= offset) passed -= 1;
    return offset + (cuts[passed - 1]?.total ?? 0);
  };
  for (const event of events as Partial<Record<(typeof OFFSETS)[number], number>>[]) {
    for (const name of OFFSETS) if (event[name]! > 0) event[name] = restore(event[name]!);
  }
  return events;
}

function longRunsIn(text: string): Span[] {
  const runs: Span[] = [];
  for (let start = 0; start < text.length; start += STRIDE) {
    LONG_RUN.lastIndex = start;
    if (!LONG_RUN.test(text)) continue;
    runs.push({ start, end: LONG_RUN.lastIndex });
    start = LONG_RUN.lastIndex;
  }
  return runs;
}

function parse(text: string): Event[] {
  const valid = text.includes("\n'") ? text.replace(UNINDENTED_QUOTE, (found) => "'".padStart(found.length)) : text;
  try {
    return parseEvents(valid, { maxDepth: MAX_DEPTH });
  } catch (error) {
    throw error instanceof YAMLException ? new Unreadable() : error;
  }
}
