import { KINDS } from '../../kinds';
import { listingOf, PROVIDER_IDS, type ProviderId } from '../directory';
import type { Provider } from '../provider';
import { PROVIDERS, VENDOR_IDS, vendorIdOf } from '../providers';
import { catalogOf, undated } from './catalog';
import { foreignIdentity, passesOn } from './identity';
import { CLAIMS, type Model, type ModelOverrides } from './model';

/**
 * A vendor's facts hold at that vendor, and with less certainty at a gateway or an unknown server, however that spells
 * the id. The user's entries hold everywhere. The result has the id as it was asked for.
 */
export function findModel(id: string, provider: ProviderId, overrides: ModelOverrides = {}): Model | undefined {
  const key = keyIn(overrides, id);
  if (key === undefined) return servedBy(provider, id);
  // Leaving out each entry once it is followed ends a circle of them.
  const { [key]: entry, ...others } = overrides;
  const { like, ...own } = entry!;
  const base = like === undefined ? servedBy(provider, id) : likeness(like, provider, others);
  return {
    kinds: KINDS,
    ...base,
    hidden: false,
    ...own,
    id,
    unconfirmed: base?.unconfirmed?.filter((claim) => !(claim in own)),
  };
}

const keyIn = (overrides: ModelOverrides, id: string): string | undefined =>
  [id, baseOf(id), undated(baseOf(id))].find((name) => Object.hasOwn(overrides, name));

/** Adds the date that a server gave for a model. A date that the user wrote still wins. */
export function withShutdown(id: string, shutdown: string, overrides: ModelOverrides = {}): ModelOverrides {
  const key = keyIn(overrides, id);
  return { ...overrides, [id]: { shutdown, ...(key !== undefined && overrides[key]) } };
}

/** The user's models, then the provider's, newest version first. Retired and hidden ones are included. */
export function modelsOf(provider: ProviderId, overrides: ModelOverrides = {}): Model[] {
  const ids = new Set([...Object.keys(overrides), ...(catalogOf(provider)?.ids ?? [])]);
  return [...ids].flatMap((id) => findModel(id, provider, overrides) ?? []);
}

/** The provider whose model an id names. That is most often its vendor, whose data is then the only one to load. */
export function providerOfModel(id: string): ProviderId | undefined {
  const likeliest = vendorIdOf(id);
  if (likeliest && lookUp(id, likeliest)) return likeliest;
  return [...new Set([...VENDOR_IDS, ...PROVIDER_IDS])].find((provider) => lookUp(id, provider));
}

function servedBy(host: ProviderId, id: string): Model | undefined {
  const own = lookUp(id, host);
  if (!passesOn(listingOf(host))) return own;
  const provider = PROVIDERS[host];
  const identity = foreignIdentity(id, provider);
  const vendors = identity && lookUp(identity.id, identity.vendor);
  // Each host of open weights sets limits of its own, but none makes a model write text that was not made to.
  if (!vendors || !(identity.isHosted || vendors.purpose))
    return own && { ...adapted(own, provider), unconfirmed: CLAIMS };
  const { price, shutdown, successor } = own ?? {};
  const confirmed = Object.entries(own ?? {}).filter(([key]) =>
    CLAIMS.some((claim) => claim === key && !own?.unconfirmed?.includes(claim)),
  );
  return {
    ...borrowed({ ...vendors, ...Object.fromEntries(confirmed) }, provider),
    id,
    origin: { ...vendors.origin!, ...(vendors.shutdown && { shutdown: vendors.shutdown }) },
    // A gateway may keep a model that its vendor is ending, but that is not one to start with.
    hidden: vendors.shutdown !== undefined || vendors.hidden,
    price,
    shutdown,
    successor,
    unconfirmed: CLAIMS,
  };
}

function lookUp(id: string, vendor: ProviderId): Model | undefined {
  const row = catalogOf(vendor)?.find(baseOf(id));
  if (!row) return undefined;
  // A fine-tune has a price of its own.
  return { ...row, id, origin: { vendor, id }, ...(id.startsWith('ft:') && { price: undefined }) };
}

function likeness(like: string, provider: ProviderId, overrides: ModelOverrides): Model | undefined {
  const model = findModel(like, providerOfModel(like) ?? provider, overrides);
  return !model?.origin || model.origin.vendor === provider ? model : borrowed(model, PROVIDERS[provider]);
}

/** Other hosts have prices of their own, and retire models on other days. */
function borrowed(model: Model, host: Provider): Model {
  return { ...adapted(model, host), isBorrowed: true, price: undefined, shutdown: undefined, successor: undefined };
}

/** A gateway that adapts options fits the effort and the limit to the model. It translates kinds, as an unknown one may. */
function adapted(model: Model, { adaptsOptions, isUnknown, kinds: served }: Provider): Model {
  const kinds = model.kinds.length > 0 && (adaptsOptions ?? isUnknown) ? served : model.kinds;
  if (!adaptsOptions) return { ...model, kinds };
  return { ...model, kinds, maxOutput: undefined, efforts: undefined, chatTools: undefined, streams: undefined };
}

/** The model that a fine-tune was made from. Gemini's API lists its models with a prefix. */
export const baseOf = (id: string): string => /^ft:([^:]+)/.exec(id)?.[1] ?? id.replace(/^models\//, '');
