import { isRetired, listingOf, type Level, type Severity } from '../../providers';
import { grouped, Lines, maskKeys, someOf, type Span } from '../../text';
import type { RuleInfo } from '../engine/rule';
import { severityOf, type RuleLevels } from '../engine/severity';
import type { Finding } from '../finding';
import { mentionsIn, type MentionOptions } from './mentions';
import { nearnessOf, shutdownVerb, successorOf, type Calendar } from './shutdown';
import { describeSuccession } from './successor';
import { usesAmong, type Use } from './uses';

export const RETIRED_MODEL_ID = {
  id: 'retired-model-id',
  severity: 'warning',
  summary: 'Source code and configuration should name no model that has shut down, or is about to.',
} as const satisfies RuleInfo;

export interface CodeOptions extends Calendar, MentionOptions {
  /** The user's levels where a model is named. */
  rulesFor: (model: string) => RuleLevels | undefined;
}

type Ending = Use & { severity: Severity };

const IGNORE = /llmreq-ignore/g;
const MOST_NAMED = 3;
const WORST_FIRST = ['error', 'warning', 'hint'];

/**
 * The retired and retiring models in source code or configuration, in the order of the text. `name` is the file's.
 * Each model of a list has a finding of its own, until `withListsJoined`.
 */
export function lintModelIds(text: string, name: string, options: CodeOptions): Finding[] {
  const mentions = mentionsIn(text, name, options);
  if (!mentions.some(({ model }) => model.shutdown)) return [];
  const endings = usesAmong(mentions, text, name).flatMap((use) => {
    const severity = severityFor(use, options);
    return severity === 'off' ? [] : { ...use, severity };
  });
  const isSilenced = silencedIn(text, endings);
  // A list's warning stands at this model, so a comment there is about the whole list.
  const [head] = worstOf(endings.filter(({ isListed }) => isListed));
  return endings
    .filter((ending) => !isSilenced(ending) && !(ending.isListed && isSilenced(head!)))
    .map((ending) => findingFor(ending, options));
}

/** One finding in place of all those on listed models. */
export function withListsJoined<Found extends Finding>(findings: Found[]): Found[] {
  const worst = worstOf(findings.filter(({ listed }) => listed));
  const [head] = worst;
  if (!head) return findings;
  const names = [...new Map(worst.map(({ listed }) => [listed!.id, listed!.words])).values()];
  const summary = `This file lists ${grouped(names.length)} models that have shut down or will: ${someOf(names, MOST_NAMED)}.`;
  const message = names.length > 1 ? summary : `In a list of models: ${head.message}`;
  return findings.flatMap((finding) => (finding === head ? { ...head, message } : finding.listed ? [] : finding));
}

function worstOf<Item extends { severity: Severity }>(items: Item[]): Item[] {
  const worst = WORST_FIRST.find((level) => items.some(({ severity }) => severity === level));
  return items.filter(({ severity }) => severity === worst);
}

/** A comment is about its own line, or about the next if its own has nothing to silence. */
function silencedIn(text: string, endings: Span[]): (span: Span) => boolean {
  const lines = new Lines(text);
  const lineOf = ({ start }: Span): number => lines.positionAt(start).line;
  const reported = new Set(endings.map(lineOf));
  const silenced = new Set(
    Array.from(text.matchAll(IGNORE), ({ index }) => lines.positionAt(index).line).map((line) =>
      reported.has(line) ? line : line + 1,
    ),
  );
  return (span) => silenced.has(lineOf(span));
}

function severityFor(use: Use, options: CodeOptions): Level {
  const { shutdown } = use.model;
  const nearness = shutdown && nearnessOf(shutdown, !use.isHostsSpelling && isConfirmed(use), options);
  if (!nearness) return 'off';
  const { id, severity } = RETIRED_MODEL_ID;
  return severityOf(id, { severity, isEarly: nearness === 'far' }, undefined, options.rulesFor(use.written));
}

const isConfirmed = ({ model }: Use): boolean => !model.unconfirmed?.includes('shutdown');

/** It has no fix, since a successor often refuses the arguments beside the id. */
function findingFor(ending: Ending, options: CodeOptions): Finding {
  const { start, end, severity, isListed, model } = ending;
  const message = maskKeys(describeUse(ending, options));
  const listed = isListed ? { id: model.id, words: maskKeys(describeListed(ending)) } : undefined;
  const hasShutDown = isRetired(model, options.today);
  return { rule: RETIRED_MODEL_ID.id, severity, message, path: [], start, end, suggestions: [], listed, hasShutDown };
}

function describeUse(use: Use, { today, models }: CodeOptions): string {
  const { model, provider, isHostsSpelling } = use;
  const { name, isUnknown } = listingOf(provider);
  const to = successorOf({ model, provider: { id: provider }, overrides: models }, today);
  return [
    `${model.id} ${shutdownVerb(model, today)}${isUnknown ? '' : ` at ${name}`} on ${model.shutdown}.`,
    isConfirmed(use) ? [] : 'This date is not confirmed.',
    isHostsSpelling ? "This is another host's spelling, and its date may differ." : [],
    to === undefined ? [] : describeSuccession({ provider, from: model.id, to }, models),
  ]
    .flat()
    .join(' ');
}

function describeListed(use: Use): string {
  const { model, provider, isHostsSpelling } = use;
  const host = isHostsSpelling ? ` at ${listingOf(provider).name}, and may differ at this host` : '';
  return `${model.id} (${model.shutdown}${host}${isConfirmed(use) ? '' : ', not confirmed'})`;
}
