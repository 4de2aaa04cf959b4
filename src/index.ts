// The calls that the command line and the extension share. Each bundle keeps only those that it uses.

export { fixAll } from './lint/fix';
export { lint } from './lint/lint';
export { checkAnswers } from './run/check';
export { planRun, type Plan } from './run/plan';
export { send } from './run/send';
export { exportRequest, type Language } from './transform/export';
export { importCurl } from './transform/import';
export { planMigration, type Outcome } from './transform/migrate/plan';
export { lintOptionsFor } from './workspace/lint-options';
