// llmreq.json, files and the requests in them, endpoints and keys.

export { assign, readAssignments, type Assignment, type AssignmentFlags } from './assignments';
export { Baseline, BASELINE_NAME, baselineText, type BaselineEntry, type Fingerprint } from './baseline';
export { hasSharedSuffix } from './claim';
export { isCode, readCode } from './code-files';
export { Config, CONFIG_NAME, isPlainJsonName, picomatch } from './config';
export { BadConfig, Configs } from './configs';
export { realFolder } from './disk';
export { Drafts } from './drafts';
export * from './endpoint';
export { expectationPathOf, mayBeExpectation } from './expectation-names';
export { expectationMove, Expectations, type Expectation, type ExpectationMove } from './expectations';
export { listableFields } from './field-lists';
export * from './find';
export { isWellFormedKey, missingKey, resolveDestination, whyNotUsualKey } from './keys';
export { checkLink } from './linked-file';
export { lintConfig, vendorModels } from './lint-config';
export { foldersAbove, foldersUpToRoot } from './lookup';
export { decodeText, readChunks, readLines, readText, systemReason } from './read';
export { entryFor, withRefusals, type EndpointEntry } from './remember';
export { lintOptionsFor, modelIdOf, profileWith, routingOf, type RequestFile } from './request-file';
export { batchEntries } from './sources/batch';
export { entriesOf, extensionFor, isBatchText, isLineFile, linesIn } from './sources/entries';
export * from './sources/entry';
export { NEVER_REWRITTEN } from './sources/recording';
export { firstSet, keysAround, variablesFor, type Layer, type Variables } from './variables';
export * from './walk';
export { cannotWrite, checkRenamable, createText, patientRename, renameWithText, writeText, writingTo } from './write';
