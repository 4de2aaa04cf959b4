import type { Profile } from '../providers/profile';
import { CleanSchemas } from './clean-schemas';
import type { Subject } from './request';
import type { Report, Request, Rule, RuleReport } from './rule';

/** Rules that subscribe to the same things. */
interface RuleGroup {
  on: readonly Subject[];
  fields: readonly string[];
  rules: Rule[];
  /** Those of the rules that apply. */
  byProfile: WeakMap<Profile, Rule[]>;
}

/** Whether a rule can have something to say under a profile. */
export const appliesUnder = (profile: Profile, { id, kinds, applies }: Rule): boolean =>
  profile.levelOf(id) !== 'off' && (!kinds || kinds.includes(profile.kind)) && (!applies || Boolean(applies(profile)));

/** A list of rules, which runs on each request only those that its profile and its contents call for. */
export class RuleSet {
  /** These read nothing but the schemas and the profile. */
  private readonly onSchemas: RuleGroup[];
  private readonly others: RuleGroup[];
  private readonly cleanSchemas = new CleanSchemas();

  constructor(rules: readonly Rule[]) {
    const groups = new Map<string, RuleGroup>();
    for (const rule of rules) {
      const { on = [], fields = [] } = rule;
      const key = `${on.join()} ${fields.join()}`;
      if (!groups.get(key)?.rules.push(rule)) groups.set(key, { on, fields, rules: [rule], byProfile: new WeakMap() });
    }
    this.onSchemas = [...groups.values()].filter(isOnSchemas);
    this.others = [...groups.values()].filter((group) => !isOnSchemas(group));
  }

  /** Each report comes with its severity. */
  run(request: Request): RuleReport[] {
    const reports: RuleReport[] = [];
    if (request.schemas.length > 0 && this.onSchemas.length > 0) {
      this.cleanSchemas.check(request, () => runGroups(this.onSchemas, request, reports).length === 0);
    }
    return runGroups(this.others, request, reports);
  }
}

export const isOnSchemas = ({ on = [], fields = [] }: Pick<Rule, 'on' | 'fields'>): boolean =>
  on.length > 0 && fields.length === 0 && on.every((list) => list === 'schemas' || list === 'strictSchemas');

function runGroups(groups: RuleGroup[], request: Request, reports: RuleReport[]): RuleReport[] {
  const { profile } = request;
  for (const group of groups) {
    if (!isWanted(group, request)) continue;
    let rules = group.byProfile.get(profile);
    if (!rules) group.byProfile.set(profile, (rules = group.rules.filter((rule) => appliesUnder(profile, rule))));
    for (const rule of rules) {
      for (const report of rule.check(request)) {
        const rated = withSeverity(report, rule, profile);
        if (rated) reports.push(rated);
      }
    }
  }
  return reports;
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
  const problem = report.problem && `${report.problem} ${doubt}`;
  return { ...rated, severity: 'warning', message: `${report.message} ${doubt}`, problem };
}
