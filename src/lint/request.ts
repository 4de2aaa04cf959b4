import type { ParsedText } from '../json/parse';
import { valueAt, type JsonObject, type Path } from '../json/value';
import type { Api, Contents } from '../kinds/api';
import type { Kind } from '../kinds/kind';
import { isAmong } from '../providers/fact';
import type { Model } from '../providers/models';
import type { Profile } from '../providers/profile';
import type { Provider } from '../providers/provider';
import type { Pairing } from './call-matcher';
import { pairingOf } from './pairing';
import { schemasIn, type Schema } from './rules/schemas/schemas';
import { straysIn, type Strays } from './strays';

/** What rules look at. The body may break the schema anywhere, so a rule passes over what it cannot read. */
export interface Request extends Contents, Pairing, Strays {
  kind: Kind;
  api: Api;
  profile: Profile;
  provider: Provider;
  model: Model | undefined;
  body: JsonObject;
  parsed: ParsedText;
  /** YYYY-MM-DD. */
  today: string;
  schemas: Schema[];
  /** Those that the provider is known to hold to a strict subset. */
  strictSchemas: Schema[];
}

/** The lists that a rule can subscribe to. */
export type Subject = { [Key in keyof Request]-?: Request[Key] extends unknown[] ? Key : never }[keyof Request];

/** Notes once what a request holds. `body` differs from the text's only while edits are tried out. */
export function readRequest(
  parsed: ParsedText,
  profile: Profile,
  today: string,
  body = parsed.value as JsonObject,
): Request {
  const { kind, api, provider, model } = profile;
  const contents = api.read(body);
  const schemas = schemasIn(contents);
  const subset = schemas.length > 0 ? profile.dialect.strict : undefined;
  const strictSchemas = subset
    ? schemas.filter((schema) => subset.appliesTo?.(schema, kind) ?? schema.strict === true)
    : [];
  const pairing = pairingOf(body, contents, profile);
  const strays = straysIn(body, profile);
  // Written out, since spreading these would take longer than all the rest.
  const { items, parts, calls, callIds, tools, format } = contents;
  const { unansweredCalls, orphanResults, misplacedResults, mistypedResults, repeatedCalls, repeatedResults } = pairing;
  const { sdkFields, camelCaseFields, otherApiFields, foreignFields } = strays;
  // prettier-ignore
  return {
    kind, api, profile, provider, model, body, parsed, today, schemas, strictSchemas,
    items, parts, calls, callIds, tools, format,
    unansweredCalls, orphanResults, misplacedResults, mistypedResults, repeatedCalls, repeatedResults,
    sdkFields, camelCaseFields, otherApiFields, foreignFields,
  };
}

/** Whether the profile names the value at a path as one that the provider takes. */
export const isTaken = ({ body, profile }: Request, path: Path): boolean =>
  profile.facts
    .at(path, body)
    .some(({ verdict, values }) => verdict === 'taken' && values && isAmong(valueAt(body, path), values));

/** Whether a field is set, and means something to the provider. */
export const uses = ({ body, profile }: Request, field: string): boolean => body[field] != null && profile.reads(field);
