import { date } from '../../../data/models/sources.json';
import { getOrCreate, grouped } from '../../text';
import { listingOf, type ProviderId } from '../directory';
import { CLAIMS, type Claim, type Feature, type Model } from './model';

type ModelFacts = Omit<Model, 'id' | 'origin' | 'isBorrowed'>;

/** A line of data/models. Without `kinds`, it is a chat model. */
export interface Row extends Partial<Omit<ModelFacts, 'unconfirmed'>> {
  /** What a second source agrees with. */
  confirmed?: readonly Claim[];
}

export type Rows = Record<string, Row>;

/**
 * What a vendor's own documents or its servers say of some models. It wins over the data and over earlier corrections,
 * but `lacks` and `mayLack` add up. A list of ids, with spaces between them, also adds those that the data lacks; a
 * pattern adds none. An id stands for its dated snapshots too.
 */
export type Correction = readonly [models: string | RegExp, facts: Partial<ModelFacts> & { has?: readonly Feature[] }];

export interface CatalogSource {
  rows: Rows;
  corrections: readonly Correction[];
}

const catalogs = new Map<ProviderId, Catalog>();

export function catalogOf(provider: ProviderId): Catalog | undefined {
  const load = listingOf(provider).catalog;
  if (load && !catalogs.has(provider)) catalogs.set(provider, new Catalog(load() as CatalogSource));
  return catalogs.get(provider);
}

/** Four digits are a month and a day. Mistral's year and month, as in 2512, tell different models apart. */
export const undated = (id: string): string => id.replace(/-(\d{4}-\d\d-\d\d|20\d{6}|[01]\d{3})$/, '');

/** One provider's generated rows, with its corrections laid over them. */
export class Catalog {
  private readonly rows: Rows;
  private readonly corrections: { matches: (id: string) => boolean; facts: Correction[1] }[];
  private readonly known: ReadonlySet<string>;
  private readonly found = new Map<string, ModelFacts>();
  private sorted: string[] | undefined;

  constructor({ rows, corrections }: CatalogSource) {
    this.rows = rows;
    const known = new Set(Object.keys(rows));
    this.known = known;
    this.corrections = corrections.map(([models, facts]) => {
      if (typeof models !== 'string') return { matches: (id) => models.test(id), facts };
      const ids = models.trim().split(/\s+/);
      for (const id of ids) known.add(id);
      return { matches: (id) => ids.includes(id), facts };
    });
  }

  /** The highest version first. */
  get ids(): readonly string[] {
    const versionOf = (id: string): number => Number(/\b\d([.-]\d)?(?![\db])/.exec(id)?.[0].replace('-', '.') ?? 0);
    return (this.sorted ??= [...this.known]
      .map((id) => ({ id, version: versionOf(id) }))
      .sort((a, b) => b.version - a.version || (a.id < b.id ? -1 : 1))
      .map(({ id }) => id));
  }

  find(id: string): ModelFacts | undefined {
    if (this.known.has(id)) return getOrCreate(this.found, id, () => this.factsOf(id));
    return this.known.has(undated(id)) ? this.factsOf(id) : undefined;
  }

  private factsOf(id: string): ModelFacts {
    const names = [...new Set([id, undated(id)])].filter((name) => this.known.has(name));
    const listed = names.find((name) => Object.hasOwn(this.rows, name));
    const { confirmed = [], ...row } = listed === undefined ? { hidden: true } : this.rows[listed]!;
    let model: ModelFacts = {
      kinds: ['chat', 'responses', 'messages'],
      ...row,
      unconfirmed: CLAIMS.filter((claim) => !confirmed.includes(claim)),
    };
    for (const { matches, facts } of this.corrections) if (names.some(matches)) model = corrected(model, facts);
    // A list needs only the model, and not its snapshots.
    return undated(id) !== id && this.known.has(undated(id)) ? { ...model, hidden: true } : model;
  }
}

function corrected(model: ModelFacts, { has = [], unconfirmed = [], ...facts }: Correction[1]): ModelFacts {
  const sum = (key: 'lacks' | 'mayLack', but: readonly Feature[]): Feature[] =>
    [...new Set([...(model[key] ?? []), ...(facts[key] ?? [])])].filter((feature) => !but.includes(feature));
  const lacks = sum('lacks', has);
  return {
    ...model,
    ...facts,
    lacks,
    mayLack: sum('mayLack', [...has, ...lacks]),
    unconfirmed: [...model.unconfirmed!.filter((claim) => !(claim in facts)), ...unconfirmed],
  };
}

const FRESH_DAYS = 120;
const DAY_MS = 86_400_000;

/** What to tell the user if the model data is too old to speak for a day, which is YYYY-MM-DD. */
export function staleDataNotice(day: string): string | undefined {
  const age = (Date.parse(day) - Date.parse(date)) / DAY_MS;
  if (age <= FRESH_DAYS) return undefined;
  return `The model data is from ${date}, ${grouped(age)} days before ${day}, so it may lack newer models and shutdowns. Look for a newer llmreq.`;
}
