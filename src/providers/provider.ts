import type { Json, JsonObject } from '../json';
import type { Contents, Kind, ServerTraits } from '../kinds';
import type { Billing, Terms } from './cost/terms';
import type { Facts } from './facts/fact';
import type { Requirements } from './facts/requirements';
import type { ProviderId } from './directory';
import type { Listing } from './listing';
import type { Effort } from './models/model';

/** All that llmreq knows of one provider, but for its list of models. */
export interface Provider extends Listing, ProviderDialect {
  id: ProviderId;
  /** What llmreq.json says of one endpoint. Such a provider is a copy, so compare providers by `id`. */
  declared?: Facts;
}

/** What a provider takes and how it answers. Each has a file in dialects/. */
export interface ProviderDialect extends Dialect, Omit<ServerTraits, 'name'> {
  /** Matches a base URL that names the model, so that the body need not. */
  modelInUrl?: RegExp;
  /** By variable, the headers that its own origins take from the environment. */
  accountHeaders?: Record<string, string>;
  /** Carries the bare key, in place of `Authorization: Bearer`. */
  keyHeader?: string;
  /** Paths that differ from the API's usual ones. */
  paths?: Partial<Record<Kind, string>>;
  /** The path from the origin's root for a request that the vendor does not serve under its base URL. */
  otherRoot?: (kind: Kind, contents: Contents, model?: string) => string | undefined;

  kinds: readonly Kind[];
  /** The kind that its models are made for, where it serves the others through a layer that ignores fields. */
  nativeKind?: Kind;
  /** Kinds that it may serve too. */
  unconfirmedKinds?: readonly Kind[];
  facts: Facts;
  unknownFields: 'refused' | 'ignored' | 'unconfirmed';
  /** The kinds in which it ignores unknown fields, whatever `unknownFields` says. */
  openKinds?: readonly Kind[];
  /**
   * The API's optional fields that its sources show it to use, with spaces between them. Completion offers no others
   * but the basic ones in used-fields.ts. Absent where it serves the whole API, or where no source lists them.
   */
  usedFields?: Partial<Record<Kind, string>>;
  /** A field beside which it refuses that all the same. */
  noUsageWith?: string;
  /** Whether it answers this request only whole, so that a run must not add `stream`. */
  cannotStream?: (body: JsonObject) => boolean;
  /** Absent where it is not known to take Batch files. */
  batch?: BatchLimits;

  /** Serves no model but those that `ownModels` matches. */
  onlyOwnModels?: boolean;
  /** How this vendor's models reason, wherever they are served. */
  reasoning?: Reasoning;
  /** What differs for some models. Of several that match, the later wins. */
  families?: readonly Family[];
  /** Turns an id into its vendor's, where the host spells it in a way that `plainName` does not read. */
  respell?: (id: string) => string;
  /** Leaves out or translates the top-level options that the vendor's model refuses. */
  adaptsOptions?: boolean;
  /** Serves open weights with their own chat templates. */
  runsChatTemplates?: boolean;
  /** The share of the list price that a request costs. Undefined where that is not known. */
  priceFactor?: (billing: Billing, model?: string) => number | undefined;
  terms?: Terms;
}

/** What a server takes in a body, where that differs from the kind's schema. */
export interface Dialect {
  requirements?: Requirements;
  /** The fields that it holds to the schema's limits, where `schema-ranges` would say too much. */
  checkedRanges?: readonly string[];
  /** The part of JSON Schema that it takes with `"strict": true`, where it holds schemas to one. */
  strict?: StrictSubset;
  /** The media types of the inline images that it reads, where it is known to read no others. */
  imageFormats?: readonly string[];
  longestCallId?: Partial<Record<Kind, number>>;
  /** What a call's id must match, and that in words. */
  callIdForm?: { pattern: RegExp; words: string };
  /** Of a function, where that is not the kind's usual limit. */
  longestName?: number;
}

/** How a provider's Batch files differ from one URL and one model, in lines that name both. */
export interface BatchLimits {
  /** In one file. `inputs` are those of embeddings. */
  most?: { lines?: number; bytes?: number; inputs?: number };
  takesMixed?: boolean;
  /** URLs without `/v1`. */
  takesBarePaths?: boolean;
  /** The job names the model and the URL, so the lines need not. */
  jobNamesModel?: boolean;
  refusesByteOrderMark?: boolean;
  /** The kinds that it runs through OpenAI's `/files` and `/batches` routes. Absent if its routes are its own. */
  kinds?: readonly Kind[];
  /** What an upload's form has beside the file and its purpose. */
  uploadFields?: Record<string, string>;
  /** The least time that it asks for between two looks at a batch. */
  pollSeconds?: number;
}

export interface Family extends Dialect, Facts {
  models: RegExp;
  /** Holds for these models at other hosts too, as warnings. There `models` is tried on the vendor's id or the plain name. */
  anywhere?: boolean;
}

export interface StrictSubset {
  /** Ends "... is not allowed in". */
  name: string;
  /** The schemas that are held to it, if not just those with `"strict": true`. */
  appliesTo?: (schema: { use: 'parameters' | 'format'; strict: unknown }, kind: Kind) => boolean;
  refused: readonly string[];
  doubtful?: readonly string[];
  /** Absent where any is taken. */
  formats?: readonly string[];
  /** Keywords that it takes, but not with every value. */
  refusedValues?: readonly RefusedValue[];
}

interface RefusedValue {
  keyword: string;
  when: (value: Json, schema: JsonObject, root: JsonObject) => boolean;
  message: string;
  unsure?: boolean;
}

export interface Reasoning {
  /** A chat field, `{ "type": "enabled" }` or `"disabled"`, that overrides the effort. Reasoning is then on by default. */
  switchField?: string;
  /** Other names that it takes for its efforts. */
  aliases?: Record<string, Effort>;
  /** Efforts that only Responses takes. */
  notInChat?: readonly Effort[];
  /** Sampling settings are refused while a model reasons. */
  refusesSampling?: boolean;
  /** Matches the models whose place `reasoning.mode: "pro"` has taken. */
  proModels?: RegExp;
}
