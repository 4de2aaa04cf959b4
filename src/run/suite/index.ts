// Testing many requests: `casesOf` a file, then `estimateCases` or `runCases`. Whoever fetches replies in another way
// uses the steps: `Planner.plan`, `fetchedResult` and `verdictOn`.

export { describeEstimate, type Estimate } from '../estimate';
export { fetchedResult } from '../fetched';
export { casesOf, resultFor, unreadableCase, type TestCase } from './cases';
export { observe, type Observed } from './observed';
export { Planner, type CasePlanOptions, type ReadyCase, type SettledCase } from './plan';
export { Totals, type Place, type Problem, type TestResult } from './result';
export { estimateCases, lacksOnlyKey, runCases, type SuiteOptions, type Tested } from './run';
export { verdictOn } from './verdict';
