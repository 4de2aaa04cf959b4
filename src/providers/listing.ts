import type { Kind } from '../kinds';

/** A provider's entry in the directory: how a request finds it, and which key may go there. */
export interface Listing {
  /** As written in messages. */
  name: string;

  /** The usual base URL, which makes the provider a ready endpoint. */
  baseUrl?: string;
  /** llmreq.json cannot declare an endpoint of this name. Not for a new provider, whose name a project may have used. */
  isReserved?: boolean;
  /** The vendor's own origins beside that of `baseUrl`. `{region}` or `{workspace}` may stand for a label of a host. */
  otherOrigins?: string[];
  /** Matches the hosts on which it serves each customer. They tell its dialect, and get none of its keys. */
  customerHosts?: RegExp;

  /** The kinds that it does not serve under its base URL, or with its usual key header. */
  apart?: Partial<Record<Kind, Apart>>;
  /** Its own origins are known not to take batches through OpenAI's `/files` and `/batches`. */
  lacksBatchRoutes?: boolean;

  /** Holds the key for the vendor's own origins, which insist on one. */
  keyVariable?: string;
  /** Another name for that variable. */
  otherKeyVariable?: string;
  /** By origin, the variables for those that take other keys, such as a plan's. These origins are the vendor's too. */
  keysByOrigin?: Record<string, string[]>;
  /** Holds the key for `baseUrl`, where the server may run without one. */
  optionalKeyVariable?: string;
  /** A variable that names the user's own server, and the one that holds the key for that. */
  serverVariables?: ServerVariables;
  /** Completes the URL from that variable, for a provider that has no usual one. */
  serverUrl?: (given: URL) => string;

  /** Matches the path and query of a request that only this provider's clients make. */
  ownRequests?: RegExp;
  /** Matches the ids that are this vendor's own, and so go to it with no route. Never those of open weights. */
  ownModels?: RegExp;
  /** Matches the names of the models that it makes, open weights too, as `plainName` spells them. It routes nothing. */
  makes?: RegExp;
  /** Passes requests on to the vendors' own servers, so their model data holds here, as warnings. */
  isGateway?: boolean;
  /** Stands for any server, which may be a gateway too. */
  isUnknown?: boolean;

  /** Loads its `ProviderDialect`. */
  dialect: () => unknown;
  /** Loads its `CatalogSource`. */
  catalog?: () => unknown;
}

interface Apart {
  /** The path, from the origin, that the kind's own path follows. */
  root: string;
  rootsByOrigin?: Record<string, string>;
  /** Carries the bare key. */
  keyHeader?: string;
}

interface ServerVariables {
  url: string;
  key: string;
  /** Takes the place of `key` at that server, if it is set. */
  token?: string;
  /** The kinds for which `url` is the convention, whoever serves them. It and `key` then serve no others. */
  kinds?: readonly Kind[];
}

// A region is no free text: in its place, "s3" would name a bucket that anyone can own.
const LABELS = new Map([
  ['{region}', /^[a-z]{2}(-[a-z]+)+(-\d)?$/],
  ['{workspace}', /^[a-z\d-]+$/],
]);

function isOrigin(origin: string, pattern: string): boolean {
  const [given, wanted] = [origin.split(/(:\/\/|\.)/), pattern.split(/(:\/\/|\.)/)];
  return (
    given.length === wanted.length &&
    wanted.every((part, at) => LABELS.get(part)?.test(given[at]!) ?? part === given[at])
  );
}

/** The variables whose key may go to an origin, the most usual first. None unless this vendor runs that origin. */
export function keyVariablesAt(origin: string, listing: Listing): string[] {
  const { baseUrl, otherOrigins = [], keyVariable, otherKeyVariable, keysByOrigin = {} } = listing;
  const apart = Object.entries(keysByOrigin).find(([pattern]) => isOrigin(origin, pattern));
  if (apart) return apart[1];
  const isOwn = `${baseUrl}/`.startsWith(`${origin}/`) || otherOrigins.some((pattern) => isOrigin(origin, pattern));
  return isOwn ? [keyVariable ?? [], otherKeyVariable ?? []].flat() : [];
}
