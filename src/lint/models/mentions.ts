// Where source code or configuration names a model. No language is parsed: quotes and comments are all that is read.

import { findModel, modelSpelled, type ModelOverrides, type ProviderId, type SpelledModel } from '../../providers';
import { getOrCreate, type Span } from '../../text';
import { hasBareValues, XML } from './syntax';

/** A whole string or configuration value that is a model's id. */
export interface Mention extends Span, SpelledModel {
  written: string;
}

const QUOTED = /["'`]([a-z][\w./:@-]{1,120})(?=["'`])/g;
/** Also after `=`, `: `, `:-`, a list's dash, bracket or comma, or a flag. */
const QUOTED_OR_BARE =
  /(?:["'`=[,]|:[ \t-]|\s- |^- |model |MODEL )[ \t]{0,9}([a-z][\w./:@-]{1,120})(?=[ \t]{0,80}(?:$|["'`#,;\\\]}])| -)/gm;

/** Also as the text of an element that is named for a model. Other elements mostly hold what a user reads. */
const QUOTED_OR_TAGGED =
  /(?:["']|>(?<=[Mm]odel(?:[_.-]?(?:[Nn]ame|[Ii][Dd]))?>)\s{0,80})([a-z][\w./:@-]{1,120})(?=["']|\s{0,80}<)/g;

const valuesIn = (name: string): RegExp =>
  hasBareValues(name) ? QUOTED_OR_BARE : XML.test(name) ? QUOTED_OR_TAGGED : QUOTED;

export interface MentionOptions {
  models?: ModelOverrides;
  /** Where the user's settings send a model. */
  hostOf?: (model: string) => ProviderId;
}

/** In the order of the text, comments included. `name` is the file's. */
export function mentionsIn(text: string, name: string, { models, hostOf }: MentionOptions): Mention[] {
  let lowerCase: string | undefined;
  const named = new Map<string, boolean>();
  const isNamed = (host: string): boolean =>
    getOrCreate(named, host, () => (lowerCase ??= `${name} ${text}`.toLowerCase()).includes(host));
  const mentions: Mention[] = [];
  for (const match of text.matchAll(valuesIn(name))) {
    const written = match[1]!;
    const spelled = modelSpelled(written, models, (host) => host === hostOf?.(written) || isNamed(host));
    if (!spelled) continue;
    const provider = hostOf?.(written) ?? spelled.provider;
    const model = provider === spelled.provider ? undefined : findModel(written, provider, models);
    const end = match.index + match[0].length;
    mentions.push({ written, start: end - written.length, end, ...(model?.shutdown ? { provider, model } : spelled) });
  }
  return mentions;
}
