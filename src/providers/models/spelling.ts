import { getOrCreate } from '../../text';
import type { ProviderId } from '../directory';
import { ALL_PROVIDERS, PROVIDERS } from '../providers';
import { catalogOf, undated } from './catalog';
import { identify } from './identity';
import { baseOf, findModel, providerOfModel } from './lookup';
import type { Model, ModelOverrides } from './model';

/** A model that a string stands for, where nothing says which server gets it. */
export interface SpelledModel {
  /** Whose facts these are. */
  provider: ProviderId;
  model: Model;
  /** Another host than that provider writes the id so, and may keep the model for longer. */
  isHostsSpelling?: boolean;
}

type Listed = (typeof ALL_PROVIDERS)[number];

/** A name with a version, in what hosts put around one: `vertex_ai/`, `us.vendor.`, `-v1:0`, `@20240620`, `:free`. */
const WRAPPED = /^(?:[a-z_-]{2,20}[/.:])*[a-z][a-z-]*\d[a-z\d.-]*(?:@\d+|@latest|:\d|:[a-z]{2,10})?$/;
/** Open weights have their size in their name, and run at more hosts than we know. */
const OPEN_WEIGHTS = /\db\b|\//;

let listings: Map<string, Listed[]> | undefined;

function listersOf(id: string): Listed[] {
  if (!listings) {
    listings = new Map();
        // The build lists the ids, so that only the catalogs of models that are named have to be loaded.
    const ids = require('../../../generated/model-ids.js') as Record<ProviderId, string[]>;
    for (const provider of ALL_PROVIDERS)
      for (const known of ids[provider.id]) getOrCreate(listings, known, () => []).push(provider);
  }
  return listings.get(id) ?? listings.get(undated(id)) ?? [];
}

/** Libraries choose a provider by a prefix. */
const PREFIXED = /^([a-z]+)[/:](.+)/;

/** A quick test, which nearly all the strings of a program fail. */
export function maySpellModel(written: string, overrides: ModelOverrides | undefined): boolean {
  if (listersOf(written).length > 0 || (overrides && Object.hasOwn(overrides, written))) return true;
  if (!/[/.:@]/.test(written)) return false;
  return WRAPPED.test(written) || listersOf(baseOf(written)).length > 0 || listersOf(baseOf(PREFIXED.exec(written)?.[2] ?? '')).length > 0;
}

/** `isInUse` says whether there is a sign of a host, without which its dates say nothing of an id that others serve too. */
export function modelSpelled(
  written: string,
  overrides: ModelOverrides | undefined,
  isInUse: (host: ProviderId) => boolean,
): SpelledModel | undefined {
  const at = (provider: ProviderId, id: string): SpelledModel => ({
    provider,
    model: findModel(id, provider, overrides)!,
  });
  if (overrides && Object.hasOwn(overrides, written))
    return at(providerOfModel(written) ?? PROVIDERS.generic.id, written);
    if (!maySpellModel(written, undefined)) return undefined;



  const listers = listersOf(baseOf(written));
  const owner = ownerOf(baseOf(written), listers);
  if (owner) return at(owner.id, written);

    const [, prefix, rest = ''] = PREFIXED.exec(written) ?? [];
  const chosen = listersOf(baseOf(rest)).find(({ id }) => id === prefix);
  if (chosen) return { ...at(chosen.id, rest), isHostsSpelling: listers.length > 0 };

  const [lasting] = listers
    .filter(({ id }) => isInUse(id))
    .map(({ id }) => at(id, written))
    .sort((a, b) => endOf(b).localeCompare(endOf(a)));
  if (lasting?.model.shutdown) return lasting;
  const identity = WRAPPED.test(written) ? identify(written, PROVIDERS.generic) : undefined;
  const id = identity?.isHosted ? listedAs(identity.id, identity.vendor) : undefined;
  return id === undefined ? lasting : { ...at(identity!.vendor, id), isHostsSpelling: true };
}

const endOf = ({ model }: SpelledModel): string => model.shutdown ?? 'never';

/** The vendor, if no one else could be meant by the id. */
function ownerOf(id: string, listers: Listed[]): Listed | undefined {
  const vendor = listers.find(({ ownModels }) => ownModels?.test(id));
  if (vendor || OPEN_WEIGHTS.test(id)) return vendor;
  const [only, ...others] = listers.filter((listed) => !PROVIDERS[listed.id].isGateway);
  return others.length === 0 ? only : undefined;
}

/** Hosts often leave out the date of a model that its vendor lists only with one. */
function listedAs(name: string, vendor: ProviderId): string | undefined {
  const catalog = catalogOf(vendor);
  if (catalog?.find(name)) return name;
  const plain = name.replaceAll('.', '-').replace(/-v\d$/, '');
  return catalog?.ids.findLast((id) => undated(id) === plain);
}
