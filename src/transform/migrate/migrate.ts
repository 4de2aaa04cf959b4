import type { Finding } from '../../lint/finding';
import { lint, lintOptionsFor, requestOf, type LintOptions } from '../../lint/lint';
import { refit } from '../../lint/refit';
import type { EndpointChoice } from '../../providers/endpoint';
import type { RequestFile } from '../../providers/request-file';
import { applyEdits, set, type Edit } from '../../request/edit';
import { withKind } from '../../request/kind';
import { ParsedText } from '../../request/parse';
import { Refusal } from '../../request/refusal';
import { bodyOf } from '../body';
import { convert, type Converted, type TargetKind } from './convert';
import { checkRouting } from './routing';

/** What the user wants their requests to become. */
export interface Goal {
  model?: string;
  to?: TargetKind;
  /** YYYY-MM-DD, if not today. */
  date?: string;
}

export interface Migration {
  /** Differs from the source's when the kind does. */
  path: string;
  text: string;
  /** What did not carry over, and what was added to keep the request's meaning. */
  notes: string[];
  /** Errors that the source had too. */
  errors: string[];
}

/** Lint's advice to convert would only lead back to the source. */
const ADVICE_TO_MIGRATE = /(?<=\.) [^.]*"llmreq migrate [^.]*\./g;

const BEFORE_ANY_SHUTDOWN = '2000-01-01';

/**
 * A request converted to another kind, fitted to another model, or both; undefined if it is already so. Throws a
 * Refusal if that cannot be done, or would bring an error that the source does not have.
 */
export function migrateRequest(source: RequestFile, goal: Goal, choice: EndpointChoice = {}): Migration | undefined {
  const body = bodyOf(source.parsed);
  if (['model', 'messages', 'input', 'prompt'].every((field) => body[field] === undefined)) {
    throw new Refusal('This is not a request: it has no model, messages, input or prompt.');
  }
  const { model, to = source.kind } = goal;
  const path = to === source.kind ? source.path : withKind(source.path, to);
  const switched = model === undefined ? source.parsed : edited(source.parsed, [set(['model'], model)]);
  const target: RequestFile = { ...source, path, kind: to, parsed: switched };
  const before = lintOptionsFor(source, choice, goal.date);
  const after = lintOptionsFor(target, choice, goal.date);
  const routingNotes = checkRouting(source, target, choice);

  let result: Converted = { parsed: source.parsed, notes: [] };
  if (goal.to) result = convert(source.parsed, source.kind, goal.to, { from: before.provider, to: after.provider });
  if (model !== undefined) result = fitted(result, model, before, after);
  if (path === source.path && result.parsed.text === source.parsed.text) return undefined;

  const errors = errorsIn(result.parsed, after);
  const modelIsNew = model !== undefined && model !== body.model;
  let brought = notAmong(errors, errorsIn(source.parsed, before), modelIsNew);
  if (brought.length === 0 && errors.some(({ rule }) => rule === 'retired-model')) {
    // That a model has shut down hides what else is wrong with it, such as never having served this kind.
    const today = BEFORE_ANY_SHUTDOWN;
    brought = notAmong(
      errorsIn(result.parsed, { ...after, today }),
      errorsIn(source.parsed, { ...before, today }),
      false,
    );
  }
  if (brought.length > 0) {
    const reasons = [...new Set(brought.map(describe))].slice(0, 3).join(' ');
    throw new Refusal(`The result would be refused. ${reasons.replace(ADVICE_TO_MIGRATE, '')}`);
  }
  return { path, text: result.parsed.text, notes: [...routingNotes, ...result.notes], errors: errors.map(describe) };
}

const edited = (parsed: ParsedText, edits: Edit[]): ParsedText => new ParsedText(applyEdits(parsed, edits));

function fitted({ parsed, notes }: Converted, model: string, before: LintOptions, after: LintOptions): Converted {
  // What the old model did by default is known only at its own provider.
  const request = { ...requestOf(parsed, after), model: requestOf(parsed, before).model };
  const fit = refit(request, model);
  if (fit.needsKind === 'completion') throw new Refusal(`${model} takes only completion requests.`);
  if (fit.needsKind) {
    throw new Refusal(
      `With ${model}, this request has to move to ${fit.needsKind}. Convert it in the same step (--to ${fit.needsKind}).`,
    );
  }
  return { parsed: edited(parsed, fit.edits), notes: [...notes, ...fit.notes] };
}

function errorsIn(parsed: ParsedText, options: LintOptions): Finding[] {
  return lint(parsed, options).filter(({ severity }) => severity === 'error');
}

/** Places and words change with the kind, so errors are matched by rule. One about a new model is always new. */
function notAmong(errors: Finding[], old: Finding[], modelIsNew: boolean): Finding[] {
  const allowance = new Map<string, number>();
  for (const { rule } of old) allowance.set(rule, (allowance.get(rule) ?? 0) + 1);
  return errors.filter(({ rule, path }) => {
    const left = allowance.get(rule) ?? 0;
    allowance.set(rule, left - 1);
    return left <= 0 || (modelIsNew && path[0] === 'model');
  });
}

const describe = ({ message, rule }: Finding): string => `${message} (${rule})`;
