// What a program meets when it moves from a model to its successor.

import type { ModelOverrides, ProviderId } from '../../providers';
import { refusalSentences, refusedArguments, refusesArgument, usualProfile } from './refusals';

export interface Succession {
  provider: ProviderId;
  from: string;
  to: string;
}

export const keyOf = ({ provider, from, to }: Succession): string => `${provider} ${from} ${to}`;

/** The build does this for the models that it knows, since it takes their provider's facts and some twenty checks. */
export function describeChanges({ provider, from, to }: Succession, overrides?: ModelOverrides): string[] {
  const [old, successor] = [usualProfile(from, provider, overrides), usualProfile(to, provider, overrides)];
  if (successor.kind !== old.kind && !successor.model?.kinds.includes(old.kind))
    return [`It takes no ${old.kind} request.`];
  // Code that worked passes nothing that the old model refused, so only what is new is said.
  const added = refusedArguments(old.withModel(to)).filter(({ field }) => !refusesArgument(old, field));
  const sure = added.filter(({ isSure }) => isSure);
  return refusalSentences(sure.length > 0 ? sure : added);
}

let built: Record<string, string[] | undefined> | undefined;

export function describeSuccession(succession: Succession, overrides: ModelOverrides | undefined): string[] {
  built ??= require('../../../generated/successions.js') as Record<string, string[]>;
  const changes = (overrides ? undefined : built[keyOf(succession)]) ?? describeChanges(succession, overrides);
  return [`The successor is ${succession.to}.`, ...changes];
}
