import type Crypto from 'node:crypto';

let loaded: typeof Crypto | undefined;

/** Loaded on first use, since most runs of lint have no need of it. */
export const nodeCrypto = (): typeof Crypto => (loaded ??= require('node:crypto') as typeof Crypto);

/** In hexadecimal digits. */
export const sha256 = (data: string | Buffer): string => nodeCrypto().hash('sha256', data);
