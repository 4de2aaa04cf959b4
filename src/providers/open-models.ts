import type { Family } from './provider';

/** What the chat templates that come with open weights refuse. A server may be started with another template. */
export const OPEN_MODELS: readonly Family[] = [
  { models: /gemma-?[23]\b/i, requirements: { error: ['alternating-roles'] } },
];
