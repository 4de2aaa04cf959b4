import type { Profile } from '../providers/profile';
import type { Request, Rule, RuleReport } from './rule';

/** The rules that can have something to say under a profile. */
export function rulesFor(profile: Profile, rules: readonly Rule[]): Rule[] {
  return rules.filter(
    ({ id, kinds, applies }) =>
      profile.levelOf(id) !== 'off' && (kinds?.includes(profile.kind) ?? true) && (!applies || applies(profile)),
  );
}

/** Runs those of `rulesFor`'s rules that subscribe to something in the request, and gives each report its severity. */
export function runRules(request: Request, rules: readonly Rule[]): RuleReport[] {
  const { body, profile } = request;
  const reports: RuleReport[] = [];
  for (const rule of rules) {
    const { id, on, fields } = rule;
    const isWanted = on?.some((list) => request[list].length > 0) || fields?.some((field) => body[field] !== undefined);
    if (!isWanted && (on ?? fields)) continue;
    for (const report of rule.check(request)) {
      const level = profile.levelOf(report.requirement ?? id) ?? rule.severity;
      if (level !== 'off') reports.push({ ...report, rule: id, severity: report.severity ?? level });
    }
  }
  return reports;
}
