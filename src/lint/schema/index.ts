import { DIALECTS } from '../../providers/dialects';
import type { Json, Path } from '../../request/json';
import type { Kind } from '../../request/kind';
import type { RuleReport } from '../finding';
import type { Request, Rule } from '../rule';
import { findFaults, validatorFor, type Diagnosis, type Fault, type Source } from './faults';
import { explainFields } from './fields';
import { judge } from './judge';
import { explainLimit } from './limits';
import { explainType } from './types';
import { explainValue } from './values';
import { isTolerated } from './variations';

export const SCHEMA_RULES: Pick<Rule, 'id' | 'severity' | 'summary'>[] = [
  { id: 'wrong-type', severity: 'error', summary: 'Each value has the JSON type that its field takes.' },
  { id: 'missing-field', severity: 'error', summary: 'Each object has the fields that it cannot do without.' },
  { id: 'unknown-field', severity: 'error', summary: 'Each field is one that the API has, spelt its way.' },
  { id: 'invalid-value', severity: 'error', summary: 'A field with a set of values holds one of them.' },
  { id: 'out-of-range', severity: 'error', summary: 'Numbers, lengths and counts stay within their limits.' },
];

/** Where a request departs from the schema of its kind: one report to a mistake, as grave as it is at this provider. */
export function schemaReports(request: Request): RuleReport[] {
  const { kind, body, parsed, provider } = request;
  const faults = findFaults(kind, body).filter((fault) => !isTolerated(fault, request));
  const source = { textAt: (path: Path) => parsed.textAt(path), extraFields: DIALECTS[provider.id].extraFields[kind] };
  return explain(faults, source).map((diagnosis) => judge(diagnosis, request));
}

/** Where the content of an llmreq.json departs from its schema. Here we know every field, so all are errors. */
export function configReports(value: Json): RuleReport[] {
  return explain(findFaults('config', value), {}).map(({ rule, report }) => ({ ...report, rule, severity: 'error' }));
}

/** The top-level fields of a kind of request, OpenAI's and DeepSeek's together. */
export function knownFields(kind: Kind): string[] {
  return [...validatorFor(kind).fields];
}

function explain(faults: Fault[], source: Source): Diagnosis[] {
  const diagnoses = explainFields(faults, source);
  for (const fault of faults) {
    if (fault.is === 'type') diagnoses.push(explainType(fault, source));
    if (fault.is === 'value') diagnoses.push(explainValue(fault));
    if (fault.is === 'limit') diagnoses.push(explainLimit(fault));
  }
  return diagnoses;
}
