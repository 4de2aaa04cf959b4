import type { HeaderValues, Kind } from '../kinds';
import {
  ALL_PROVIDERS,
  catalogOf,
  conventionFor,
  providerNamed,
  PROVIDERS,
  vendorIdOf,
  vendorOfModel,
  vendorOfOrigin,
  withDeclared,
  type Endpoint,
  type Provider,
  type ProviderId,
} from '../providers';
import { didYouMean, getOrCreate, Refusal, someOf } from '../text';
import { CONFIG_NAME, type Config, type ConfigData } from './config';
import { firstSet, type Variables } from './variables';

/** All of a request that decides where it goes. */
export type Routing = { path: string; config: Config; model: string | undefined; kind?: Kind };

/** What the user asked for outright, with flags or with Select Endpoint. */
export interface EndpointChoice {
  endpoint?: string;
  baseUrl?: string;
  provider?: ProviderId;
  /** How the choice was made, when not with flags. */
  source?: string;
}

export interface ChosenEndpoint extends Endpoint {
  /** The user typed its URL for this one command, so it may have a key that is meant for no server in particular. */
  isFromFlag?: boolean;
  /** Of the request that it was chosen for. */
  kind?: Kind;
}

/** Nothing says where the request should go. The editor asks; the command line stops. */
export class NoEndpoint extends Refusal {}

/** Where a request goes: by the user's choice, a route, a URL variable or the model's vendor, and never by a guess. */
export function resolveEndpoint(routing: Routing, choice: EndpointChoice, variables: Variables): ChosenEndpoint {
  const found = findEndpoint(routing, choice, variables);
  const provider = choice.provider ? PROVIDERS[choice.provider] : found.provider;
  return { ...found, kind: routing.kind, provider: asServedAt(found, provider, routing.config.data) };
}

function findEndpoint(routing: Routing, choice: EndpointChoice, variables: Variables): ChosenEndpoint {
  const { path, config, model, kind = 'chat' } = routing;
  const named = (name: string, source: string): Endpoint => namedEndpoint(name, source, config, variables);
  if (choice.baseUrl !== undefined) {
    return { ...bareEndpoint(choice.baseUrl, choice.source ?? '--base-url'), isFromFlag: choice.source === undefined };
  }
  if (choice.endpoint !== undefined) return named(choice.endpoint, choice.source ?? `--endpoint ${choice.endpoint}`);

  const routed = config.routed('endpoint', path, model);
  if (routed !== undefined) return named(routed, `the route to "${routed}" in ${CONFIG_NAME}`);

  const vendor = vendorOfModel(model);
  const names = (vendor ?? conventionFor(kind)).serverVariables;
  const fromVariable = names?.kinds?.includes(kind) && endpointIn(names.url, variables);
  if (fromVariable) return fromVariable;
  // The user has named another provider than the model's vendor, so that vendor must not get the prompt.
  if (choice.provider && choice.provider !== vendor?.id) {
    if (!endpointNames([]).includes(choice.provider))
      throw new NoEndpoint(`--provider ${choice.provider} needs --base-url or --endpoint.`);
    return named(choice.provider, `--provider ${choice.provider}`);
  }
  if (vendor) return named(vendor.id, `the model id, which is ${vendor.name}'s own`);

  const subject = model === undefined ? 'The request names no model, and' : `"${model}" is no vendor's own model, and`;
  throw new NoEndpoint(
    `${subject} nothing says where to send it. Give --endpoint or --base-url, or add a route to ${CONFIG_NAME}.`,
  );
}

/** The name of the endpoint that the choice or a route gives. A chosen URL sets both aside. */
const endpointNameOf = ({ path, config, model }: Routing, choice: EndpointChoice): string | undefined =>
  choice.baseUrl === undefined ? (choice.endpoint ?? config.routed('endpoint', path, model)) : undefined;

/** The dialect that lint checks against. It never looks at the environment, so that all machines agree. */
export function lintProvider(routing: Routing, choice: EndpointChoice = {}): Provider {
  const { config } = routing;
  const provider = PROVIDERS[dialectOf(routing, choice)];
  if (!config.data.endpoints) return provider;
  const name = endpointNameOf(routing, choice);
  const url = choice.baseUrl ?? (name === undefined ? provider : declaredEndpoint(name, '', config))?.baseUrl;
  return url === undefined ? provider : asServedAt({ name, baseUrl: url }, provider, config.data);
}

type Address = Pick<Endpoint, 'name' | 'baseUrl'>;

/** The endpoint in llmreq.json that speaks for a server: the one that was named, or else the first with its URL. */
export function declaredNameOf({ name, baseUrl }: Address, { endpoints = {} }: ConfigData): string | undefined {
  if (name !== undefined && Object.hasOwn(endpoints, name)) return name;
  const declared = Object.entries(endpoints);
  if (declared.length === 0 || baseUrlFault(baseUrl)) return undefined;
  const plain = (url: string): string => bareEndpoint(url, '').baseUrl;
  return declared.find(([, other]) => plain(other.baseUrl) === plain(baseUrl))?.[0];
}

function asServedAt(address: Address, provider: Provider, data: ConfigData): Provider {
  const name = declaredNameOf(address, data);
  return name === undefined ? provider : withDeclared(provider, name, data.endpoints![name]!);
}

/** The id of `lintProvider`, which spares loading a model's vendor. */
export function dialectOf(routing: Routing, choice: EndpointChoice = {}): ProviderId {
  const { config, model } = routing;
  if (choice.provider) return choice.provider;
  if (choice.baseUrl !== undefined) return bareEndpoint(choice.baseUrl, '').provider.id;
  const name = endpointNameOf(routing, choice);
  if (name === undefined) return vendorIdOf(model) ?? PROVIDERS.generic.id;
  return (declaredEndpoint(name, '', config)?.provider ?? providerNamed(name) ?? PROVIDERS.generic).id;
}

/** The vendor of a new model, if the provider that a request goes to does not serve that model. */
export function foreignVendor(
  provider: Provider,
  oldModel: string | undefined,
  model: string | undefined,
): Provider | undefined {
  const vendor = vendorOfModel(model);
  // A gateway or an Azure deployment may serve any vendor's model, as may a server that had one before.
  const servesAny = !provider.baseUrl || vendor === vendorOfModel(oldModel);
  return !vendor || vendor.id === provider.id || servesAny || vendorsHostedBy(provider.id).has(vendor)
    ? undefined
    : vendor;
}

const hostedVendors = new Map<ProviderId, Set<Provider | undefined>>();

/** A host that has some of a vendor's models may have newer ones too. */
const vendorsHostedBy = (host: ProviderId): Set<Provider | undefined> =>
  getOrCreate(hostedVendors, host, () => new Set(catalogOf(host)?.ids.map(vendorOfModel)));

function entryInConfig(routing: Routing, choice: EndpointChoice) {
  const name = endpointNameOf(routing, choice);
  return name === undefined ? undefined : routing.config.data.endpoints?.[name];
}

/** The base URL that the choice or llmreq.json gives. Like the dialect, it never comes from the environment. */
export const lintBaseUrl = (routing: Routing, choice: EndpointChoice = {}): string | undefined =>
  choice.baseUrl ?? entryInConfig(routing, choice)?.baseUrl;

/** The headers that llmreq.json gives the endpoint. */
export const lintHeaders = (routing: Routing, choice: EndpointChoice = {}): HeaderValues | undefined =>
  entryInConfig(routing, choice)?.headers;

export function endpointNames(declared: string[]): string[] {
  const ready = ALL_PROVIDERS.filter(({ baseUrl, serverUrl }) => baseUrl ?? serverUrl);
  return [...new Set([...declared, ...ready.map(({ id }) => id)])];
}

function namedEndpoint(name: string, source: string, config: Config, variables: Variables): Endpoint {
  const declared = declaredEndpoint(name, source, config);
  if (declared) return declared;
  const provider = providerNamed(name);
  if (!provider?.serverUrl || !provider.serverVariables) {
    const names = endpointNames(Object.keys(config.data.endpoints ?? {}));
    throw new Refusal(`No endpoint is named "${name}".${didYouMean(name, names) || ` There are ${someOf(names, 8)}.`}`);
  }
  const variable = provider.serverVariables.url;
  const found = endpointIn(variable, variables);
  if (!found) throw new Refusal(`The endpoint "${name}" needs ${variable} to be set to your resource's URL.`);
  return { ...found, name, provider, baseUrl: provider.serverUrl(new URL(found.baseUrl)) };
}

function declaredEndpoint(name: string, source: string, config: Config): Endpoint | undefined {
  const ready = providerNamed(name);
  const own = Object.entries(config.data.endpoints ?? {}).find(([key]) => key === name)?.[1];
  if (ready?.baseUrl && (ready.isReserved || !own))
    return { name, provider: ready, baseUrl: ready.baseUrl, headers: {}, source };
  if (!own) return undefined;
  const bare = bareEndpoint(own.baseUrl, source);
  const provider = own.provider ? PROVIDERS[own.provider] : bare.provider;
  return { ...bare, name, provider, headers: own.headers ?? {} };
}

function endpointIn(variable: string, variables: Variables): Endpoint | undefined {
  const url = firstSet(variables, () => [variable])?.given;
  return url && bareEndpoint(url.value, url.source);
}

const readUrls = new Map<string, Pick<Endpoint, 'provider' | 'baseUrl'>>();

export function bareEndpoint(text: string, source: string): Endpoint {
  const { provider, baseUrl } = getOrCreate(readUrls, text, () => {
    const fault = baseUrlFault(text);
    if (fault) throw new Refusal(`The URL from ${source} cannot be used. ${fault}`);
    const { origin, pathname, search } = new URL(text);
    return {
      provider: vendorOfOrigin(origin) ?? PROVIDERS.generic,
      baseUrl: origin + pathname.replace(/\/+$/, '') + search,
    };
  });
  return { provider, baseUrl, headers: {}, source };
}

/** Why a text is no base URL. The text is not repeated, as it may hold a secret. */
export function baseUrlFault(text: string): string | undefined {
  if (!/^\s*https?:\/\//i.test(text) || !URL.canParse(text)) {
    return 'A base URL starts with http:// or https://, such as http://localhost:11434/v1.';
  }
  const { username, password } = new URL(text);
  return username || password ? 'A base URL cannot hold a user name or password.' : undefined;
}
