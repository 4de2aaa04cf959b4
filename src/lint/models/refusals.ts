import { ParsedText, type JsonObject } from '../../json';
import type { Kind } from '../../kinds';
import { findModel, profileOf, PROVIDERS, type ModelOverrides, type Profile, type ProviderId } from '../../providers';
import { getOrCreate, oncePer, series } from '../../text';
import { RuleSet } from '../engine/rule-set';
import { factReports } from '../facts';
import { readRequest } from '../request/request';
import { samplingWhileReasoning } from '../rules/model/sampling-while-reasoning';
import { toolsWhileReasoning } from '../rules/model/tools-while-reasoning';

export interface RefusedField {
  field: string;
  /** Lint gives an error for it, and not only a warning. */
  isSure: boolean;
  /** It is taken at the reasoning effort `none`. */
  onlyWhileReasoning: boolean;
  /** Another kind of request takes it. */
  onlyInChat: boolean;
}

/** The arguments that programs most often pass, the most usual first, each with an ordinary value. */
const CHAT_ARGUMENTS: JsonObject = {
  temperature: 0.5,
  max_tokens: 100,
  top_p: 0.5,
  tools: [{ type: 'function', function: { name: 'f', parameters: { type: 'object', properties: {} } } }],
  stop: ['END'],
  n: 2,
  frequency_penalty: 0.5,
  presence_penalty: 0.5,
  logprobs: true,
  logit_bias: { 1: 1 },
};
const SAMPLING_ARGUMENTS: JsonObject = { temperature: 0.5, top_p: 0.5 };

/** What holds for a model in the kind of request that a program most likely sends it. */
export function usualProfile(id: string, provider: ProviderId, overrides?: ModelOverrides): Profile {
  const host = PROVIDERS[provider];
  const kinds = findModel(id, provider, overrides)?.kinds ?? [];
  // A provider's own API comes before the one that it only imitates.
  const order: Kind[] = [host.nativeKind ?? 'chat', 'chat', ...host.kinds];
  return profileOf(host, order.find((kind) => kinds.includes(kind)) ?? 'chat', id, overrides);
}

const usualArguments = ({ kind, model }: Profile): JsonObject =>
  model?.purpose ? {} : kind === 'chat' ? CHAT_ARGUMENTS : SAMPLING_ARGUMENTS;

const RULES = new RuleSet([samplingWhileReasoning, toolsWhileReasoning]);

/** An argument is linted alone, so that this and lint cannot disagree. */
function refusalsOf(profile: Profile, field: string, others?: JsonObject) {
  const value = usualArguments(profile)[field];
  if (value === undefined) return [];
  const body = { model: profile.modelId!, [field]: value, ...others };
  const request = readRequest(new ParsedText(JSON.stringify(body), body), profile, { today: '' });
  return [...factReports(request), ...RULES.run(request)].filter(
    ({ rule, path, severity }) => path[0] !== 'model' && severity !== 'hint' && !rule.startsWith('ignored-'),
  );
}

const answersFor = oncePer<Profile, Map<string, boolean>>(() => new Map());

/** For one of the usual arguments. */
export const refusesArgument = (profile: Profile, field: string): boolean =>
  getOrCreate(answersFor(profile), field, () => refusalsOf(profile, field).length > 0);

/** Which of the usual arguments a model refuses. */
export const refusedArguments = oncePer((profile: Profile): RefusedField[] => {
  const canStop = profile.kind === 'chat' && profile.efforts?.includes('none');
  return Object.keys(usualArguments(profile)).flatMap((field) => {
    const refusals = refusalsOf(profile, field);
    if (refusals.length === 0) return [];
    return {
      field,
      isSure: refusals.some(({ severity }) => severity === 'error'),
      onlyWhileReasoning: !!canStop && refusalsOf(profile, field, { reasoning_effort: 'none' }).length === 0,
      onlyInChat: refusals.some(({ migration }) => migration),
    };
  });
});

/** A sentence for each way in which a model refuses some fields, the surest first. */
export function refusalSentences(refused: RefusedField[]): string[] {
  return [true, false].flatMap((isSure) =>
    [false, true].flatMap((whileReasoning) => {
      const fields = refused.filter((one) => one.isSure === isSure && one.onlyWhileReasoning === whileReasoning);
      if (fields.length === 0) return [];
      const names = series(
        fields.map(({ field, onlyInChat }) => `"${field}"${onlyInChat ? ' (in chat)' : ''}`),
        'and',
      );
      return `It ${isSure ? 'refuses' : 'may refuse'} ${names}${whileReasoning ? ' unless its effort is "none"' : ''}.`;
    }),
  );
}
