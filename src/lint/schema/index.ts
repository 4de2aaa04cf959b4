import type { Json, Path } from '../../json/value';
import type { Request, RuleInfo, RuleReport } from '../rule';
import { explainFields } from './fields';
import { explainLimit } from './limits';
import { mayBeInUrl, noModel } from './model-in-url';
import { isTolerated, withSeverity } from './severity';
import { explainType } from './types';
import { explainValue } from './values';
import { findViolations, type Diagnosis, type Source, type Violation } from './violations';

export const SCHEMA_RULES: RuleInfo[] = [
  { id: 'wrong-type', severity: 'error', summary: 'Each value has the JSON type that its field takes.' },
  { id: 'missing-field', severity: 'error', summary: 'Each object has the fields that it cannot do without.' },
  { id: 'unknown-field', severity: 'error', summary: 'Each field is one that the API has, spelt its way.' },
  { id: 'invalid-value', severity: 'error', summary: 'A field with a set of values holds one of them.' },
  { id: 'out-of-range', severity: 'error', summary: 'Numbers, lengths and counts stay within their limits.' },
];

/** Where a request departs from the schema of its kind: one report to a mistake, with its severity at this provider. */
export function schemaReports(request: Request, baseUrl?: string): RuleReport[] {
  const { kind, body, parsed, profile } = request;
  const found = findViolations(kind, body).filter((violation) => !isTolerated(violation, request));
  if (found.length === 0) return [];
  const violations = found.filter((violation) => !mayBeInUrl(violation, profile, baseUrl));
  const doubts = violations.length < found.length && baseUrl === undefined ? [noModel(profile)] : [];
  const source = { textAt: (path: Path) => parsed.textAt(path), extraFields: profile.ownFields };
  return explain(violations, source)
    .map((diagnosis) => withSeverity(diagnosis, profile))
    .concat(doubts);
}

/** Where the content of an llmreq.json departs from its schema. Here we know every field, so all are errors. */
export function configReports(value: Json): RuleReport[] {
  return explain(findViolations('config', value), {}).map(({ rule, report }) => ({
    ...report,
    rule,
    severity: 'error',
  }));
}

function explain(violations: Violation[], source: Source): Diagnosis[] {
  const diagnoses = explainFields(violations, source);
  for (const violation of violations) {
    if (violation.is === 'type') diagnoses.push(explainType(violation, source));
    if (violation.is === 'value') diagnoses.push(explainValue(violation));
    if (violation.is === 'limit') diagnoses.push(explainLimit(violation));
  }
  return diagnoses;
}
