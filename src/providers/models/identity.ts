import type { ProviderId } from '../directory';
import type { Listing } from '../listing';
import type { Provider } from '../provider';
import { ALL_PROVIDERS } from '../providers';
import { catalogOf } from './catalog';

/** Whose model a host's id stands for. */
export interface Identity {
  vendor: ProviderId;
  /** The vendor's own id for it, or else its plain name. */
  id: string;
  /** The vendor's server is most likely behind the host. Open weights run on the host's own. */
  isHosted: boolean;
}

/** An id in lower case, without what hosts put around a name: a path, `us.vendor.`, `vendor:`, a route or a version. */
export function plainName(id: string): string {
  // OpenAI's fine-tunes have the model in the middle.
  if (id.startsWith('ft:')) return id;
  return id
    .toLowerCase()
    .replace(/(?<=.)[@#].*/, '')
    .replace(/^.*\//, '')
    .replace(/^([a-z-]+\.(?=[a-z]))+|^[a-z_-]+:(?=[a-z]+[-\d])/, '')
    .replace(/(-v\d+(?=:\d))?:.*/, '')
    .replace(/(?<=\d)p(?=\d)/g, '.');
}

const makerOf = (name: string) =>
  ALL_PROVIDERS.find(({ ownModels, makes }) => ownModels?.test(name) || makes?.test(name));

/** Undefined for a model that no provider is known to make. */
export function identify(hostsId: string, host: Provider): Identity | undefined {
  const plain = plainName(host.respell?.(hostsId) ?? hostsId);
  const name = makerOf(plain) ? plain : withoutHostsName(plain);
  const maker = makerOf(name);
  if (!maker) return undefined;
  // Hosts write version 4.5 as 4-5 or the reverse, and some add a version of their own.
  const spellings = [name, name.replace(/-v\d$/, '')].flatMap((one) => [
    one,
    one.replaceAll('.', '-'),
    one.replace(/(?<=-\d)-(?=\d(-|$))/, '.'),
  ]);
  const isHosted = maker.ownModels?.test(name) ?? false;
  const listed = isHosted ? spellings.find((one) => catalogOf(maker.id)?.find(one)) : undefined;
  return { vendor: maker.id, id: listed ?? name, isHosted };
}

/** As in `openai-o3` or `databricks-claude-opus-5`. Before open weights, another word more likely names a fine-tune. */
function withoutHostsName(name: string): string {
  const [, word, rest = ''] = /^([a-z]+)-(.+)/.exec(name) ?? [];
  const maker = makerOf(rest);
  return maker && (maker.id === word || (rest.includes('-') && maker.ownModels?.test(rest))) ? rest : name;
}

/** The same, where that says something of a request to this host. */
export function foreignIdentity(id: string, host: Provider): Identity | undefined {
  // A local file can have any name, and no vendor's server stands behind it.
  const identity = host.runsChatTemplates ? undefined : identify(id, host);
  if (!identity || identity.vendor === host.id) return undefined;
  // At any other host, a vendor's own id is a mistake unless that host lists it.
  return !identity.isHosted || passesOn(host) || catalogOf(host.id)?.find(id) ? identity : undefined;
}

export const passesOn = ({ isGateway, isUnknown }: Listing): boolean => Boolean(isGateway ?? isUnknown);
