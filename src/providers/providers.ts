import type { Kind } from '../kinds';
import { getOrCreate } from '../text';
import { DIRECTORY, PROVIDER_IDS, type ProviderId } from './directory';
import type { Requirement } from './facts/requirements';
import { keyVariablesAt, type Listing } from './listing';
import type { Provider, ProviderDialect } from './provider';

/** The directory as a list. To search it loads no provider. */
export const ALL_PROVIDERS = PROVIDER_IDS.map((id): Listing & { id: ProviderId } => ({ ...DIRECTORY[id], id }));

/** The providers that run models themselves, and do not just pass requests on. */
export const VENDOR_IDS = ALL_PROVIDERS.filter(({ isGateway }) => !isGateway).map(({ id }) => id);

const loaded = new Map<ProviderId, Provider>();

/** Each is loaded when it is first read. */
export const PROVIDERS = {} as Readonly<Record<ProviderId, Provider>>;
for (const listing of ALL_PROVIDERS) {
  const load = (): Provider => ({ ...(listing.dialect() as ProviderDialect), ...listing });
  Object.defineProperty(PROVIDERS, listing.id, { enumerable: true, get: () => getOrCreate(loaded, listing.id, load) });
}

function providerWhere(test: (listing: (typeof ALL_PROVIDERS)[number]) => unknown): Provider | undefined {
  const listing = ALL_PROVIDERS.find(test);
  return listing && PROVIDERS[listing.id];
}

export const providerNamed = (name: string): Provider | undefined => providerWhere(({ id }) => id === name);

/** To ask loads no provider. */
export function vendorIdOf(model: string | undefined): ProviderId | undefined {
  return model === undefined ? undefined : ALL_PROVIDERS.find(({ ownModels }) => ownModels?.test(model))?.id;
}

export function vendorOfModel(model: string | undefined): Provider | undefined {
  const id = vendorIdOf(model);
  return id && PROVIDERS[id];
}

/** The provider whose variables are the convention for any server of a kind. */
export const conventionFor = (kind: Kind): Provider =>
  providerWhere(({ serverVariables }) => serverVariables?.kinds?.includes(kind))!;

const vendors = new Map<string, typeof ALL_PROVIDERS>();

/** Each request asks several times, and a project has few origins. */
const vendorsAt = (origin: string): typeof ALL_PROVIDERS =>
  getOrCreate(vendors, origin, () => ALL_PROVIDERS.filter((listing) => keyVariablesAt(origin, listing).length > 0));

/** The vendor that runs exactly this origin. */
export function vendorOfOrigin(origin: string): Provider | undefined {
  const [listing] = vendorsAt(origin);
  return listing && PROVIDERS[listing.id];
}

/** The variables that hold the key for a vendor's own origin, the most usual first. */
export const vendorVariablesOf = (origin: string): string[] =>
  vendorsAt(origin).flatMap((listing) => keyVariablesAt(origin, listing));

/** Whose dialect is spoken at a URL, where its host says. */
export function providerOfUrl(url: string): Provider | undefined {
  return URL.canParse(url) ? providerAt(new URL(url)) : undefined;
}

export function providerAt({ origin, hostname }: Readonly<URL>): Provider | undefined {
  return vendorOfOrigin(origin) ?? providerWhere(({ customerHosts }) => customerHosts?.test(hostname));
}

export function isRefusedSomewhere(requirement: Requirement): boolean {
  const dialects = Object.values(PROVIDERS).flatMap((provider) => [provider, ...(provider.families ?? [])]);
  return dialects.some(({ requirements }) =>
    requirements?.error?.some((name) => name.split(':').at(-1) === requirement),
  );
}
