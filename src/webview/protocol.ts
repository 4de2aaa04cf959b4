import type { Logprob } from '../run/answers';
import type { Check } from '../run/check';
import type { RunResult, Update } from '../run/types';

/** What the panel shows: one run, or the runs of a comparison. The host owns it and can send it again at any time. */
export interface Scene {
  id: string;
  /** Set for runs that were read back from history. */
  pastAt?: number;
  runs: RunView[];
}

export interface RunView {
  model: string;
  /** The endpoint's name, or else its host. */
  place: string;
  url: string;
  shape: Shape;
  /** All that has arrived so far. */
  updates: Update[];
  ending?: Ending;
}

/** How the request wants its answer read. */
export type Shape =
  | { type: 'markdown' | 'json' }
  /** Each prompt has `perPrompt` choices, in order. */
  | { type: 'completion'; prompts: string[]; perPrompt: number; suffix: string };

export interface Ending {
  result: Omit<RunResult, 'reply'>;
  choices: ChoiceEnding[];
  /** Whether the next request can name this reply as its `previous_response_id`. */
  byId: boolean;
}

export interface ChoiceEnding {
  choice: number;
  /** Of the text, where the request asked for JSON. */
  check?: Check;
  /** Of each tool call's arguments; null where there is nothing to check them against. */
  callChecks: (Check | null)[];
  tokens: Logprob[];
  tokensLeftOut: number;
}

export type Source = 'request' | 'reply' | 'events';

/** One of a run's sources, as much of it as a page shows with ease. */
export interface Excerpt {
  /** The request's line and headers. */
  head?: string;
  text: string;
  note?: string;
}

/** Runs are named by their place in the scene. */
export type ToPage =
  | { type: 'scene'; scene: Scene }
  | { type: 'updates'; run: number; updates: Update[] }
  | { type: 'end'; run: number; ending: Ending }
  | { type: 'excerpt'; run: number; source: Source; excerpt: Excerpt };

export type Action =
  | { type: 'stop' | 'rerun' | 'compare' | 'history' }
  | { type: 'copy'; text: string }
  | { type: 'continue'; run: number; choice: number; byId: boolean }
  | { type: 'read' | 'open'; run: number; source: Source };

/** An action names its scene, so that a click made just as a new run starts is not applied to that run. */
export type ToHost = { type: 'ready' } | (Action & { scene: string });
