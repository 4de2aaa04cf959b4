import type { Kind } from '../../kinds';
import { passesOn, type Profile } from '../../providers';
import { oncePer } from '../../text';
import type { RuleId } from '../lint';
import type { Request } from '../request/request';
import { BODY_RULE_KINDS } from '../rules/kinds';
import type { AnyRule, Report, RuleReport } from './rule';
import { rated, requirementsOf, severityOf } from './severity';

/** Whether a rule can have something to say under a profile. */
export function appliesUnder(profile: Profile, rule: AnyRule): boolean {
  const kinds = (BODY_RULE_KINDS as Record<string, Partial<Record<Kind, boolean>> | undefined>)[rule.id];
  const isRequired = rule.severity ?? requirementsOf(rule).some((requirement) => profile.requires(requirement));
  return Boolean((!kinds || kinds[profile.kind]) && isRequired && (!rule.applies || rule.applies(profile)));
}

/** A list of rules, which runs on each request only those that its profile and its contents call for. */
export class RuleSet {
  private readonly under = oncePer((profile: Profile) => this.rules.filter((rule) => appliesUnder(profile, rule)));

  constructor(private readonly rules: readonly AnyRule[]) {}

  run(request: Request): RuleReport[] {
    const reports: RuleReport[] = [];
    for (const rule of this.under(request.profile)) {
      if (!isWanted(rule, request)) continue;
      for (const report of rule.check(request))
        reports.push(...rated(rule.id as RuleId, grounded(report, rule, request.profile), request));
    }
    return reports;
  }
}

function isWanted({ on, fields }: AnyRule, request: Request): boolean {
  if (!on && !fields) return true;
  return Boolean(
    on?.some((list) => request[list].length > 0) || fields?.some((field) => request.body[field] !== undefined),
  );
}

/** A report with what its rule says for all its reports. */
function grounded(given: Report, rule: AnyRule, profile: Profile): Report {
  const requirement = given.requirement ?? requirementsOf(rule)[0];
  const report = { ...given, requirement, severity: given.severity ?? (requirement ? undefined : rule.severity) };
  if (!rule.restsOn || profile.isSure(rule.restsOn) || severityOf(rule.id, report, profile) !== 'error') return report;
  const { provider, model } = profile;
  const doubt =
    passesOn(provider) && model?.isBorrowed ? `It may differ at ${provider.name}.` : 'This is not confirmed.';
  return {
    ...report,
    isUnsure: true,
    message: `${report.message} ${doubt}`,
    problem: report.problem && `${report.problem} ${doubt}`,
  };
}
