import type { Profile } from '../providers/profile';
import type { Subject } from './request';
import type { Report, Request, Rule, RuleReport } from './rule';

/** Rules that subscribe to the same things. */
interface RuleGroup {
  on: readonly Subject[];
  fields: readonly string[];
  rules: Rule[];
}

/** Whether a rule can have something to say under a profile. */
export const appliesUnder = (profile: Profile, { id, kinds, applies }: Rule): boolean =>
  profile.levelOf(id) !== 'off' && (!kinds || kinds.includes(profile.kind)) && (!applies || Boolean(applies(profile)));

/** A list of rules, which runs on each request only those that its profile and its contents call for. */
export class RuleSet {
  private readonly groups: RuleGroup[];
  private readonly byProfile = new WeakMap<Profile, Rule[][]>();

  constructor(rules: readonly Rule[]) {
    const groups = new Map<string, RuleGroup>();
    for (const rule of rules) {
      const { on = [], fields = [] } = rule;
      const key = `${on.join()} ${fields.join()}`;
      if (!groups.get(key)?.rules.push(rule)) groups.set(key, { on, fields, rules: [rule] });
    }
    this.groups = [...groups.values()];
  }

  /** Each report comes with its severity. */
  run(request: Request): RuleReport[] {
    const { profile } = request;
    let selected = this.byProfile.get(profile);
    if (!selected) this.byProfile.set(profile, (selected = []));
    const reports: RuleReport[] = [];
    this.groups.forEach((group, index) => {
      if (!isWanted(group, request)) return;
      for (const rule of (selected[index] ??= group.rules.filter((one) => appliesUnder(profile, one)))) {
        for (const report of rule.check(request)) {
          const rated = withSeverity(report, rule, profile);
          if (rated) reports.push(rated);
        }
      }
    });
    return reports;
  }
}

function isWanted({ on, fields }: RuleGroup, request: Request): boolean {
  for (const list of on) if (request[list].length > 0) return true;
  for (const field of fields) if (request.body[field] !== undefined) return true;
  return on.length + fields.length === 0;
}

function withSeverity(
  report: Report,
  { id, restsOn, severity: usual }: Rule,
  profile: Profile,
): RuleReport | undefined {
  const level = profile.levelOf(report.requirement ?? id) ?? usual;
  if (level === 'off') return undefined;
  const rated = Object.assign({ rule: id }, report, { severity: report.severity ?? level });
  if (rated.severity !== 'error' || !restsOn || profile.isSure(restsOn)) return rated;
  const { provider, model } = profile;
  const doubt =
    provider.upstream && model?.isBorrowed ? `It may differ at ${provider.name}.` : 'This is not confirmed.';
  return { ...rated, severity: 'warning', message: `${report.message} ${doubt}` };
}
