// What the command line and the extension ask of the core. Each bundle keeps only the calls that it uses.

export type { Kind } from './kinds/kind';
export type { Finding } from './lint/finding';
export { applyFix, fixAll } from './lint/fix';
export { lint } from './lint/lint';
export type { ProviderId } from './providers/provider';
export { checkAnswers } from './run/check';
export { LiveGroup } from './run/live-group';
export { errorsOf, isReady, planRun, type Plan } from './run/plan';
export { showRequest } from './run/prepare';
export { send } from './run/send';
export { Transcript } from './run/transcript';
export type { PreparedRequest, RunResult } from './run/types';
export { Refusal } from './text/refusal';
export { exportRequest, type Language } from './transform/export';
export { importCurl } from './transform/import';
export type { Goal } from './transform/migrate/migrate';
export { planMigration, type Outcome } from './transform/migrate/plan';
export type { EndpointChoice } from './workspace/endpoint';
export { findFiles, type FoundFile } from './workspace/find';
export { choiceFor, entriesOf, type Entry, type SourceRequest } from './workspace/sources';
export { lintOptionsFor } from './workspace/lint-options';
