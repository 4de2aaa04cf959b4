// Which providers list an id. The build collects the ids, so that asking loads no catalog.

import { getOrCreate } from '../../text';
import type { ProviderId } from '../directory';
import { ALL_PROVIDERS } from '../providers';
import { undated } from './catalog';

export type Lister = (typeof ALL_PROVIDERS)[number];

interface Index {
  byProvider: Record<ProviderId, string[]>;
  all: Set<string>;
  /** The last parts of those that have no digit. */
  plainEndings: Set<string>;
}

let index: Index | undefined;
const listers = new Map<string, Lister[]>();

function load(): Index {
  const byProvider = require('../../../generated/model-ids.js') as Index['byProvider'];
  const ids = Object.values(byProvider).flat();
  return { byProvider, all: new Set(ids), plainEndings: new Set(ids.filter((id) => !/\d/.test(id)).map(lastPartOf)) };
}

const lastPartOf = (id: string): string => id.slice(Math.max(id.lastIndexOf('/'), id.lastIndexOf(':')) + 1);

/** The providers that list an id, or else the model that it is a snapshot of. */
export function listersOf(id: string): Lister[] {
  const { byProvider, all } = (index ??= load());
  const listed = all.has(id) ? id : undated(id);
  if (!all.has(listed)) return [];
  return getOrCreate(listers, listed, () => ALL_PROVIDERS.filter((lister) => byProvider[lister.id].includes(listed)));
}

/** A quick test that most strings of a program fail. Only a fine-tune has anything after an id with no digit. */
export const mayHoldId = (text: string): boolean =>
  /\d|\bft:/.test(text) || (index ??= load()).plainEndings.has(lastPartOf(text));
