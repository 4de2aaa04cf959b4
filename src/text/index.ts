// Lines, wording, secrets, inline data, and text that is safe to print.

export { widthOf, wrapped } from './columns';
export { nodeCrypto, sha256 } from './digest';
export { isWebUrl, readDataUrl, sniff, startsAsBase64, type DataUrl } from './inline-data';
export { findKeys } from './key-forms';
export { indexOfStart, Lines, replaceSpans, type Position, type Span } from './lines';
export { canBeSecret, isSecretHeader, keysOfCall, looksLikeToken, NO_KEY, secretsAmong } from './named-secrets';
export { didYouMean, MOST_GUESSES, nearest } from './nearest';
export { getOrCreate, oncePer, repeatFinder } from './once';
export { escapeInvisible, printable, printableName, unicodeEscape } from './printable';
export { Refusal, refusingAs, unlessRefused } from './refusal';
export { credentialsIn, findSecrets, maskKeys, mayHoldSecret, type Secret } from './secrets';
export * from './wording';
