import type { ParsedText } from '../json/parse';
import { asObject, asString, isObject } from '../json/value';
import type { Kind } from '../kinds/kind';
import type { ModelOverrides } from '../providers/models';
import { profileOf, type Profile } from '../providers/profile';
import type { Provider } from '../providers/provider';
import type { Level } from '../providers/requirements';
import { withoutDuplicates } from './duplicates';
import { RuleSet } from './engine';
import { factReports } from './facts';
import { byPosition, toFinding, type Finding } from './finding';
import { readRequest } from './request';
import type { Request, Rule, RuleReport } from './rule';
import * as rules from './rules';
import { keysIn, pastedKey } from './rules/shape/pasted-key';
import { schemaReports } from './schema';
import { textFindings, wholeFileFinding } from './text-findings';

export type RuleLevels = Record<string, Level>;

/** The findings with the severities that the user has set, and without those that are turned off. */
export function withLevels(findings: Finding[], levels: RuleLevels = {}): Finding[] {
  const kept: Finding[] = [];
  for (const finding of findings) {
    const severity = levels[finding.rule];
    if (severity !== 'off') kept.push(severity ? { ...finding, severity } : finding);
  }
  return kept;
}

export interface LintOptions {
  kind: Kind;
  provider: Provider;
  /** Where the request goes, if that is known. */
  baseUrl?: string;
  /** YYYY-MM-DD: the day as of which shutdowns are checked. */
  today: string;
  commentsAllowed?: boolean;
  models?: ModelOverrides;
  rules?: RuleLevels;
}

/** Everything wrong with a request, in the order of the text. A file with no finding never has positions worked out. */
export function lint(parsed: ParsedText, options: LintOptions): Finding[] {
  const { rules: levels, commentsAllowed = false } = options;
  const findings = parsed.problems.length > 0 ? textFindings(parsed, commentsAllowed) : [];
  if (isObject(parsed.value)) {
    for (const report of reportsOn(requestOf(parsed, options), options)) findings.push(toFinding(parsed, report));
    const kept = levels ? withLevels(findings, levels) : findings;
    return kept.length > 1 ? kept.sort(byPosition) : kept;
  }

  // These cannot be turned off: a file that was not understood must not pass for clean.
  const unread =
    parsed.value === undefined ? findings : [wholeFileFinding('syntax', 'A request is one JSON object, in braces.')];
  const keys = keysIn(parsed).map((report) =>
    toFinding(parsed, { ...report, rule: pastedKey.id, severity: pastedKey.severity }),
  );
  return [...unread, ...withLevels(keys, levels)].sort(byPosition);
}

export const RULES: Rule[] = Object.values(rules);
const NEVER_DUPLICATES = new Set(RULES.flatMap(({ id, neverDuplicate }) => (neverDuplicate ? id : [])));
const EVERY_RULE = new RuleSet(RULES);

/** What is wrong with a request's data, before any position is worked out. */
export function reportsOn(request: Request, { rules: levels, baseUrl }: LintOptions, set = EVERY_RULE): RuleReport[] {
  let fromSchema = schemaReports(request, baseUrl);
  let fromRules = factReports(request);
  for (const report of set.run(request)) fromRules.push(report);
  if (levels) {
    // Before duplicates are removed, so that a rule that is off hides no other.
    const isOn = ({ rule }: RuleReport): boolean => levels[rule] !== 'off';
    [fromSchema, fromRules] = [fromSchema.filter(isOn), fromRules.filter(isOn)];
  }
  if (fromSchema.length === 0 && fromRules.length < 2) return fromRules;
  const apart = fromRules.filter(({ rule }) => NEVER_DUPLICATES.has(rule));
  const others = fromRules.filter(({ rule }) => !NEVER_DUPLICATES.has(rule));
  if (fromSchema.length + others.length < 2) return fromSchema.concat(others, apart);
  return withoutDuplicates(fromSchema, others, levels).concat(apart);
}

/** What rules see. The text must hold an object. */
export const requestOf = (parsed: ParsedText, options: LintOptions): Request =>
  readRequest(parsed, profileFor(parsed, options), options.today);

export const profileFor = (parsed: ParsedText, { kind, provider, models }: LintOptions): Profile =>
  profileOf(provider, kind, asString(asObject(parsed.value)?.model), models);

/** In UTC, so that machines agree. */
export const currentDate = (): string => new Date().toISOString().slice(0, 10);
