// Source code and configuration, where a model is a string.

import { basename } from 'node:path';
import {
  blanked,
  byPosition,
  isEnvFile,
  lintModelIds,
  mentionsIn,
  usualProfile,
  withListsJoined,
  type CodeOptions,
} from '../../lint';
import { replaceSpans, type Span } from '../../text';
import { dialectOf, isCode, readCode } from '../../workspace';
import type { Checked } from '../check';
import type { DocumentFile, TextFile } from '../document';
import { asMarkdown, describeProfile } from '../hover/describe';
import type { Hover } from '../hover/hover';
import { subjectOf } from './model-facts';

/** One entry, or none for a file that discovery does not search. With `model`, only requests are asked about. */
export function checkCode(file: DocumentFile): Checked[] {
  const { path, config } = file;
  const isSearched = file.isDiscovered && file.model === undefined && isCode(path, config);
  const text = isSearched ? readCode(file) : undefined;
  if (text === undefined) return [];
  const findings = lintModelIds(text, basename(path), optionsFor(file));
  // Whatever a front end prints or stores is cut from the excerpt.
  const shown = isEnvFile(basename(path)) ? keepingOnly(findings, text) : text;
  return [{ format: 'code', excerpt: { text: shown, line: 1 }, findings }];
}

const optionsFor = ({ path, config, choice, date }: DocumentFile): CodeOptions => ({
  today: date,
  shutdownWarningDays: config.data.shutdownWarningDays,
  models: config.data.models,
  hostOf: (model) => dialectOf({ path, config, model }, choice),
  rulesFor: (model) => config.rulesFor(path, model),
});

/** The models of a list are joined late, so that a baseline accepts each by itself and one that is added is new. */
export function joiningLists(entry: Checked): Checked {
  if (entry.format !== 'code' || entry.findings.length === 0) return entry;
  const accepted = entry.findings.filter((finding) => finding.accepted);
  const others = withListsJoined(entry.findings.filter((finding) => !finding.accepted));
  return { ...entry, findings: [...accepted, ...others].sort(byPosition) };
}

const keepingOnly = (spans: Span[], text: string): string =>
  replaceSpans(blanked(text), spans, ({ start, end }) => text.slice(start, end));

/** The facts of a model that is named at an offset. A test or a comment gets them too, since the reader has asked. */
export function modelIdHoverAt(file: TextFile, offset: number): Hover | undefined {
  const { path, config, date } = file;
  const text = (config.data.discover && !file.isIgnored && readCode(file)) || '';
  const mention = mentionsIn(text, basename(path), optionsFor(file)).find(
    ({ start, end }) => start <= offset && offset < end,
  );
  if (!mention) return undefined;
  const { start, end, model, provider } = mention;
  const profile = usualProfile(model.id, provider, config.data.models);
  return { start, end, markdown: `**${asMarkdown(subjectOf(profile))}**  \n${describeProfile(profile, date)}` };
}
