import type { ProviderId } from '../directory';
import { PROVIDERS } from '../providers';
import { catalogOf, undated } from './catalog';
import { identify } from './identity';
import { listersOf, mayHoldId, type Lister } from './listed-ids';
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

/** A name with a version, in what hosts put around one: `vertex_ai/`, `us.vendor.`, `-v1:0`, `@20240620`, `:free`. */
const WRAPPED = /^(?:[a-z_-]{2,20}[/.:])*[a-z][a-z-]*\d[a-z\d.-]*(?:@\d+|@latest|:\d|:[a-z]{2,10})?$/;
/** Open weights have their size in their name, and run at more hosts than we know. */
const OPEN_WEIGHTS = /\db\b|\//;

/** `isInUse` says whether there is a sign of a host, without which its dates say nothing of an id that others serve too. */
export function modelSpelled(
  written: string,
  overrides: ModelOverrides | undefined,
  isInUse: (host: ProviderId) => boolean,
): SpelledModel | undefined {
  if (overrides && Object.hasOwn(overrides, written))
    return modelAt(providerOfModel(written) ?? PROVIDERS.generic.id, written, overrides);
  return mayHoldId(written) ? listedModel(written, overrides, isInUse) : undefined;
}

function listedModel(
  written: string,
  overrides: ModelOverrides | undefined,
  isInUse: (host: ProviderId) => boolean,
): SpelledModel | undefined {
  if (!/[/.:@]/.test(written) && listersOf(written).length === 0) return undefined;

  const listers = listersOf(baseOf(written));
  const owner = ownerOf(baseOf(written), listers);
  if (owner) return modelAt(owner.id, written, overrides);

  // Libraries choose a provider by a prefix.
  const [, prefix, rest = ''] = /^([a-z]+)[/:](.+)/.exec(written) ?? [];
  const chosen = listersOf(baseOf(rest)).find(({ id }) => id === prefix);
  if (chosen) return { ...modelAt(chosen.id, rest, overrides), isHostsSpelling: listers.length > 0 };

  const [lasting] = listers
    .filter(({ id }) => isInUse(id))
    .map(({ id }) => modelAt(id, written, overrides))
    .sort((a, b) => endOf(b).localeCompare(endOf(a)));
  if (lasting?.model.shutdown) return lasting;
  const identity = WRAPPED.test(written) ? identify(written, PROVIDERS.generic) : undefined;
  const id = identity?.isHosted ? listedAs(identity.id, identity.vendor) : undefined;
  return id === undefined ? lasting : { ...modelAt(identity!.vendor, id, overrides), isHostsSpelling: true };
}

const modelAt = (provider: ProviderId, id: string, overrides: ModelOverrides | undefined): SpelledModel => ({
  provider,
  model: findModel(id, provider, overrides)!,
});

const endOf = ({ model }: SpelledModel): string => model.shutdown ?? 'never';

/** The vendor, if no one else could be meant by the id. */
function ownerOf(id: string, listers: Lister[]): Lister | undefined {
  const vendor = listers.find(({ ownModels }) => ownModels?.test(id));
  if (vendor || OPEN_WEIGHTS.test(id)) return vendor;
  const [only, ...others] = listers.filter(({ isGateway }) => !isGateway);
  return others.length === 0 ? only : undefined;
}

/** Hosts often leave out the date of a model that its vendor lists only with one. */
function listedAs(name: string, vendor: ProviderId): string | undefined {
  const catalog = catalogOf(vendor);
  if (catalog?.find(name)) return name;
  const plain = name.replaceAll('.', '-').replace(/-v\d$/, '');
  return catalog?.ids.findLast((id) => undated(id) === plain);
}
