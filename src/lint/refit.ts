import type { Model } from '../providers/models';
import { set, type Edit } from '../request/edit';
import type { Kind } from '../request/kind';
import { previewEdit } from '../request/preview';
import { effortsOf, nearestEffort, reasons, settingEffort, settingReasoning, writtenEffort } from './effort';
import { holdsFor, type Fix, type Report, type Request, type Rule } from './rule';
import { contextWindow } from './rules/model/context-window';
import { outputLimit } from './rules/model/output-limit';
import { samplingWhileReasoning } from './rules/model/sampling-while-reasoning';
import { toolsWhileReasoning } from './rules/model/tools-while-reasoning';
import { unsupportedFeature } from './rules/model/unsupported-feature';
import { unsupportedReasoning } from './rules/model/unsupported-reasoning';
import { providerRules } from './rules/provider';

export interface Refit {
  edits: Edit[];
  /** Every change but the model's, and every misfit that remains, one sentence or two each. */
  notes: string[];
  /** The kind that the request must become before the model takes it. Refit it again once converted. */
  needsKind?: Kind;
}

interface Change {
  fix: Fix;
  reason: string;
}

/** The effort comes first, since what else fits depends on it. */
const MENDING: Rule[] = [
  unsupportedReasoning,
  toolsWhileReasoning,
  samplingWhileReasoning,
  unsupportedFeature,
  outputLimit,
  ...providerRules,
];

/**
 * Switches a request to another model, and mends what lint would then report about the model and the provider.
 * To change the provider too, pass the new one's `provider` and `findModel`, and keep the old `model`.
 */
export function refit(request: Request, modelId: string): Refit {
  const model = request.findModel(modelId);
  const result: Refit = { edits: [], notes: [] };
  let current: Request = { ...request, model };
  const apply = (edits: Edit[]) => {
    result.edits.push(...edits);
    // The rules used here read only the data, so the text is not parsed again for each mend.
    current = { ...current, body: edits.reduce(previewEdit, current.body) };
  };
  const mend = ({ fix: { title, edits }, reason }: Change) => {
    apply(edits);
    result.notes.push(`${title.replace(/^(Remove|Rename|Move)/, '$1d')}: ${reason}`);
  };

  if (request.body.model !== modelId) apply([set(['model'], modelId)]);
  if (!model) result.notes.push(`Nothing is known of ${modelId}, so the request was not checked against it.`);
  for (const keeping of [keepingProMode, keepingEffort]) {
    const change = keeping(request, current);
    if (change) mend(change);
  }
  if (reasons(request) && model?.efforts?.length === 0) {
    result.notes.push(`The request reasoned, and ${modelId} does not.`);
  }
  result.needsKind = kindNeeded(current);

  // The mend for tools would turn reasoning off, which the other kind of request has no need of.
  const rules = MENDING.filter((rule) => !result.needsKind || rule !== toolsWhileReasoning);
  const tried = new Set<string>();
  for (;;) {
    const report = reportsOf(current, rules).find((one) => mendOf(one) && !tried.has(one.path.join() + one.message));
    if (!report) break;
    tried.add(report.path.join() + report.message);
    mend({ fix: mendOf(report)!, reason: report.message });
  }
  const remaining = reportsOf(current, [...rules, contextWindow]).map(({ message }) => `Left as it is: ${message}`);
  result.notes.push(...new Set(remaining));
  return result;
}

/** A hint's evidence is too thin to drop a field that has an effect. */
const mendOf = ({ fix, suggestions, severity }: Report): Fix | undefined =>
  fix ?? (severity === 'hint' ? undefined : suggestions?.[0]);

function reportsOf(request: Request, rules: Rule[]): Report[] {
  return rules
    .filter((rule) => holdsFor(rule, request))
    .flatMap((rule) =>
      [...rule.check(request)].map((report) => {
        // What a provider merely ignores does no harm where it is, and may be wanted at the next one.
        const tolerated = providerRules.includes(rule) && (report.severity ?? rule.severity) !== 'error';
        return tolerated ? { ...report, suggestions: undefined } : report;
      }),
    );
}

function keepingProMode({ model: old }: Request, { kind, body, model }: Request): Change | undefined {
  if (!old || !isPro(old) || kind !== 'responses' || model?.vendor !== 'openai' || isPro(model)) return undefined;
  if (!model.efforts?.length || model.lacks?.includes('pro-mode')) return undefined;
  return { fix: settingReasoning(body, 'mode', 'pro'), reason: `this mode takes the place of ${old.id}.` };
}

/** Writes out how the old model reasoned, where the new one would do otherwise. */
function keepingEffort(before: Request, after: Request): Change | undefined {
  const [old, model] = [before.model, after.model];
  const [did, will] = [reasons(before), reasons(after)];
  if (!old || !model || old.id === model.id || did === undefined) return undefined;
  const offered = effortsOf(after) ?? [];

  if (!did) {
    const effort = nearestEffort('none', offered);
    if (!effort || will === false) return undefined;
    const outcome =
      effort === 'none' ? 'would' : 'always does. Its reasoning is billed, and counts toward the token limit';
    return { fix: settingEffort(after, effort), reason: `${old.id} did not reason here, and ${model.id} ${outcome}.` };
  }

  const usual = old.defaultEffort === 'none' ? undefined : old.defaultEffort;
  if (writtenEffort(before) !== undefined || (will && !usual)) return undefined;
  const effort = nearestEffort(usual ?? 'medium', offered);
  if (!effort || effort === model.defaultEffort) return undefined;
  return { fix: settingEffort(after, effort), reason: `this is nearest to what ${old.id} did by default.` };
}

const isPro = ({ id, vendor }: Model): boolean => vendor === 'openai' && /-pro(-|$)/.test(id);

function kindNeeded(request: Request): Kind | undefined {
  const { kind, model } = request;
  if (!model) return undefined;
  if (!model.kinds.includes(kind)) return model.kinds[0];
  // Reasoning that the file asks for is not given up for the sake of its tools.
  const [report] = reportsOf(request, [toolsWhileReasoning]);
  return report && (writtenEffort(request) !== undefined || !report.suggestions) ? 'responses' : undefined;
}
