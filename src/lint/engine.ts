import type { Profile } from '../providers/profile';
import type { Subject } from './request';
import type { Report, Request, Rule, RuleReport } from './rule';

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
  const isHeld = (list: Subject): boolean => request[list].length > 0;
  const isSet = (field: string): boolean => body[field] !== undefined;
  const reports: RuleReport[] = [];
  for (const rule of rules) {
    const { id, on, fields, restsOn } = rule;
    const isWanted = on?.some(isHeld) || fields?.some(isSet);
    if (!isWanted && (on ?? fields)) continue;
    for (const report of rule.check(request)) {
      const level = profile.levelOf(report.requirement ?? id) ?? rule.severity;
      if (level === 'off') continue;
      const severity = report.severity ?? level;
      const isCapped = severity === 'error' && restsOn && !profile.isSure(restsOn);
      reports.push({ ...report, rule: id, severity, ...(isCapped && asWarning(report, profile)) });
    }
  }
  return reports;
}

function asWarning({ message }: Report, { provider, model }: Profile): Pick<RuleReport, 'severity' | 'message'> {
  const doubt =
    provider.upstream && model?.isBorrowed ? `It may differ at ${provider.name}.` : 'This is not confirmed.';
  return { severity: 'warning', message: `${message} ${doubt}` };
}
