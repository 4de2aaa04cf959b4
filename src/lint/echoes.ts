import { toPointer, type Path } from '../request/json';
import type { RuleReport } from './finding';
import type { Severity } from './rule';

const WEIGHT: Record<Severity, number> = { hint: 0, warning: 1, error: 2 };

/** One mistake, one finding: drops the reports that only restate another. */
export function withoutEchoes(fromSchema: RuleReport[], fromRules: RuleReport[]): RuleReport[] {
  const explainerAt = new Map<string, RuleReport>();
  const isExplained = (report: RuleReport): boolean =>
    // Whatever else is wrong around it, a leaked key needs its own attention.
    report.rule !== 'pasted-key' &&
    explainerAt.size > 0 &&
    pointersAlong(report.path).some((pointer) => (explainerAt.get(pointer) ?? report) !== report);

  // Of two reports that explain each other, the earlier rule's stands.
  for (const report of fromRules) {
    if (!report.explains || isExplained(report)) continue;
    for (const pointer of report.explains.map(toPointer)) {
      if (!explainerAt.has(pointer)) explainerAt.set(pointer, report);
    }
  }

  const schema = fromSchema.filter((report) => !isExplained(report));
  const schemaWeight = weightsByPlace(schema);
  const rules = fromRules.filter((report) => !isExplained(report));
  const ruleWeight = weightsByPlace(rules.filter(({ span }) => !span));
  const adds = ({ path, severity, span }: RuleReport): boolean => {
    if (span) return true;
    const place = toPointer(path);
    const beatsSchema = WEIGHT[severity] > (schemaWeight.get(place) ?? -1);
    return beatsSchema && (severity !== 'hint' || ruleWeight.get(place) === WEIGHT.hint);
  };
  const stands = ({ path, severity }: RuleReport): boolean =>
    WEIGHT[severity] >= (ruleWeight.get(toPointer(path)) ?? 0);
  return [...schema.filter(stands), ...rules.filter(adds)];
}

function weightsByPlace(reports: RuleReport[]): Map<string, number> {
  const weights = new Map<string, number>();
  for (const { path, severity } of reports) {
    const place = toPointer(path);
    weights.set(place, Math.max(WEIGHT[severity], weights.get(place) ?? 0));
  }
  return weights;
}

/** The pointers from the root down to a place, both included. */
export function pointersAlong(path: Path): string[] {
  let pointer = '';
  return ['', ...path.map((step) => (pointer += toPointer([step])))];
}
