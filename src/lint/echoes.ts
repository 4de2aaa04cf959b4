import { toPointer, type Path } from '../request/json';
import type { RuleReport } from './finding';
import type { Severity } from './rule';

const WEIGHT: Record<Severity, number> = { hint: 0, warning: 1, error: 2 };

// Mending whatever else is wrong at the same place does not mend these.
const ALWAYS_APART = new Set(['pasted-key', 'retired-model']);

/** One mistake, one finding: drops the reports that only restate another. */
export function withoutEchoes(fromSchema: RuleReport[], fromRules: RuleReport[]): RuleReport[] {
  const explainerAt = new Map<string, RuleReport>();
  const isExplained = (report: RuleReport): boolean =>
    !ALWAYS_APART.has(report.rule) &&
    explainerAt.size > 0 &&
    pointersAlong(report.path).some((pointer) => (explainerAt.get(pointer) ?? report) !== report);

  // Of two reports that explain each other, the earlier rule's stands.
  for (const report of fromRules) {
    if (!report.explains || isExplained(report)) continue;
    for (const pointer of report.explains.map(toPointer)) {
      if (!explainerAt.has(pointer)) explainerAt.set(pointer, report);
    }
  }

  // At one place only the gravest report stands: on a tie, the schema's, then the earlier rule's.
  const gravestAt = new Map<string, RuleReport>();
  const apart: RuleReport[] = [];
  for (const report of [...fromSchema, ...fromRules].filter((candidate) => !isExplained(candidate))) {
    const place = toPointer(report.path);
    const rival = gravestAt.get(place);
    if (report.span || ALWAYS_APART.has(report.rule) || rival?.rule === report.rule) apart.push(report);
    else if (!rival || WEIGHT[report.severity] > WEIGHT[rival.severity]) gravestAt.set(place, report);
  }
  return [...gravestAt.values(), ...apart];
}

/** The pointers from the root down to a place, both included. */
export function pointersAlong(path: Path): string[] {
  let pointer = '';
  return ['', ...path.map((step) => (pointer += toPointer([step])))];
}
