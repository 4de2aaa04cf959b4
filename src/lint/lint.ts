import type { ParsedText } from '../json/parse';
import { asObject, asString, isObject } from '../json/value';
import type { Kind } from '../kinds/kind';
import type { ModelOverrides } from '../providers/models';
import { profileOf, type Profile } from '../providers/profile';
import type { Provider } from '../providers/provider';
import type { Level } from '../providers/requirements';
import { withoutDuplicates } from './duplicates';
import { rulesFor, runRules } from './engine';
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
  return findings.flatMap((finding) => {
    const severity = levels[finding.rule] ?? finding.severity;
    return severity === 'off' ? [] : { ...finding, severity };
  });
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
  const { rules: levels = {}, commentsAllowed = false } = options;
  const ofText = textFindings(parsed, commentsAllowed);
  if (isObject(parsed.value)) {
    const ofMeaning = reportsOn(requestOf(parsed, options), options).map((report) => toFinding(parsed, report));
    return withLevels([...ofText, ...ofMeaning], levels).sort(byPosition);
  }

  // These cannot be turned off: a file that was not understood must not pass for clean.
  const unread =
    parsed.value === undefined ? ofText : [wholeFileFinding('syntax', 'A request is one JSON object, in braces.')];
  const keys = keysIn(parsed).map((report) =>
    toFinding(parsed, { ...report, rule: pastedKey.id, severity: pastedKey.severity }),
  );
  return [...unread, ...withLevels(keys, levels)].sort(byPosition);
}

export const RULES: Rule[] = Object.values(rules);
const NEVER_DUPLICATES = new Set(RULES.flatMap(({ id, neverDuplicate }) => (neverDuplicate ? id : [])));
const selections = new WeakMap<Profile, Rule[]>();

/** What is wrong with a request's data, before any position is worked out. */
export function reportsOn(request: Request, { rules: levels = {}, baseUrl }: LintOptions, only?: Rule[]): RuleReport[] {
  const { profile } = request;
  if (!selections.has(profile)) selections.set(profile, rulesFor(profile, RULES));
  // Before duplicates are removed, so that a rule that is off hides no other.
  const isOn = ({ rule }: RuleReport): boolean => levels[rule] !== 'off';
  const fromSchema = schemaReports(request, baseUrl).filter(isOn);
  const fromRules = factReports(request)
    .concat(runRules(request, only ?? selections.get(profile)!))
    .filter(isOn);
  if (fromSchema.length + fromRules.length < 2) return fromSchema.concat(fromRules);
  const apart = fromRules.filter(({ rule }) => NEVER_DUPLICATES.has(rule));
  const others = fromRules.filter(({ rule }) => !NEVER_DUPLICATES.has(rule));
  return withoutDuplicates(fromSchema, others).concat(apart);
}

/** What rules see. The text must hold an object. */
export const requestOf = (parsed: ParsedText, options: LintOptions): Request =>
  readRequest(parsed, profileFor(parsed, options), options.today);

export const profileFor = (parsed: ParsedText, { kind, provider, models }: LintOptions): Profile =>
  profileOf(provider, kind, asString(asObject(parsed.value)?.model), models);

/** In UTC, so that machines agree. */
export const currentDate = (): string => new Date().toISOString().slice(0, 10);
