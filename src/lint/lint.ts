import type { RuleLevels } from '../providers/config';
import { lintProvider, type EndpointChoice } from '../providers/endpoint';
import { findModel, type ModelOverrides } from '../providers/models';
import type { Provider } from '../providers/providers';
import { modelIdOf, type RequestFile } from '../providers/request-file';
import { asString, isObject, type JsonObject } from '../request/json';
import { allowsComments, type Kind } from '../request/kind';
import type { ParsedText } from '../request/parse';
import { withoutEchoes } from './echoes';
import { byPosition, toFinding, type Finding, type RuleReport } from './finding';
import type { Report, Request, Rule } from './rule';
import { rulesFor } from './rules';
import { keysIn, pastedKey } from './rules/shape/pasted-key';
import { schemaReports } from './schema';
import { textFindings, wholeFileFinding } from './text-findings';

export interface LintOptions {
  kind: Kind;
  provider: Provider;
  /** YYYY-MM-DD: the day as of which shutdowns are judged. */
  today: string;
  commentsAllowed?: boolean;
  models?: ModelOverrides;
  rules?: RuleLevels;
}

/** Everything wrong with a request, in the order of the text. A file with no finding never has positions worked out. */
export function lint(parsed: ParsedText, options: LintOptions): Finding[] {
  const { rules: levels = {}, commentsAllowed = false } = options;
  const leveled = (finding: Finding): Finding | [] => {
    const severity = levels[finding.rule] ?? finding.severity;
    return severity === 'off' ? [] : { ...finding, severity };
  };
  const ofText = textFindings(parsed, commentsAllowed);
  if (isObject(parsed.value)) {
    const ofMeaning = reportsOn(requestOf(parsed, options), levels).map((report) => toFinding(parsed, report));
    return [...ofText, ...ofMeaning].flatMap(leveled).sort(byPosition);
  }

  // These cannot be turned off: a file that was not understood must not pass for clean.
  const unread =
    parsed.value === undefined ? ofText : [wholeFileFinding('syntax', 'A request is one JSON object, in braces.')];
  const keys = keysIn(parsed).map((report) => toFinding(parsed, attributed(report, pastedKey)));
  return [...unread, ...keys.flatMap(leveled)].sort(byPosition);
}

function reportsOn(request: Request, levels: RuleLevels): RuleReport[] {
  const fromSchema = schemaReports(request).filter(({ rule }) => levels[rule] !== 'off');
  const fromRules: RuleReport[] = [];
  const rules = rulesFor(request);
  for (const rule of Object.values(levels).includes('off') ? rules.filter(({ id }) => levels[id] !== 'off') : rules) {
    if (rule.about?.(request).length === 0) continue;
    for (const report of rule.check(request)) fromRules.push(attributed(report, rule));
  }
  return fromSchema.length + fromRules.length === 0 ? [] : withoutEchoes(fromSchema, fromRules);
}

function attributed(report: Report, rule: Rule): RuleReport {
  return { ...report, rule: rule.id, severity: report.severity ?? rule.severity };
}

/** What rules see. The text must hold an object. */
export function requestOf(parsed: ParsedText, { kind, provider, today, models }: LintOptions): Request {
  const body = parsed.value as JsonObject;
  const find = (id: string) => findModel(id, provider.id, models);
  const id = asString(body.model);
  return { kind, body, parsed, provider, today, model: id === undefined ? undefined : find(id), findModel: find };
}

/** A file's options by its name and llmreq.json. Before a run, the choice names the resolved endpoint's provider. */
export function lintOptionsFor(file: RequestFile, choice?: EndpointChoice, today = currentDate()): LintOptions {
  return {
    kind: file.kind,
    provider: lintProvider(file, choice),
    today,
    commentsAllowed: allowsComments(file.path),
    models: file.config.data.models,
    rules: file.config.rulesFor(file.path, modelIdOf(file)),
  };
}

/** In UTC, so that machines agree. */
export const currentDate = (): string => new Date().toISOString().slice(0, 10);
