import type Picomatch from 'picomatch';

/** Loaded on first use, since most projects have no pattern to match. */
export const picomatch = (): typeof Picomatch => require('picomatch') as typeof Picomatch;
