import { isDeepStrictEqual } from 'node:util';
import { asObject, asString, ParsedText, startOf, type JsonObject } from '../json';
import { APIS, bareKindOf, fitsKind, kindOf, shapeOf, type Kind } from '../kinds';
import { vendorOfModel } from '../providers';
import { unlessRefused } from '../text';
import { readParts } from './read';

/** What else would take a file, if its suffix did not. */
export interface OtherClaims {
  /** From a route or a flag. */
  kind?: Kind;
  discover?: boolean;
}

export function hasSharedSuffix(path: string): boolean {
  const named = kindOf(path);
  return named !== undefined && APIS[named].mayBeRequest !== undefined;
}

/**
 * The kind of a file whose suffix other programs use too. Its content decides, and what else claims it goes first.
 * `shown` is its text in an editor.
 */
export function kindByContent(
  named: Kind,
  path: string,
  shown: string | undefined,
  { kind, discover }: OtherClaims,
): Kind | undefined {
  const text = shown ?? savedText(path);
  const whole = new ParsedText(text).value;
  const body = asObject(whole) ?? {};
  const isBlank = whole === undefined && startOf(text) === undefined;
  // A request starts like this while it is typed, but so does a catalogue for a new language, which is saved.
  const isPlaceholder = shown === undefined && isDeepStrictEqual(whole, {});
  const isRequest =
    isBlank || (!isPlaceholder && APIS[named].mayBeRequest!(whole ?? startOf(text), whole !== undefined));
  if (kind && kind !== named) return isRequest && shapeOf(body) === named ? named : kind;
  return isRequest && !(discover && isDiscoveredAsOther(named, body)) ? named : undefined;
}

function isDiscoveredAsOther(named: Kind, body: JsonObject): boolean {
  const vendor = vendorOfModel(asString(body.model));
  if ((bareKindOf(body) ?? named) === named || vendor?.nativeKind === named) return false;
  return !fitsKind(body, named) || vendor?.kinds.includes(named) === false;
}

/** Enough of a file to tell what it is, in any encoding. One that is missing or closed is as good as empty. */
function savedText(path: string): string {
  const text = unlessRefused(() => {
    const [bytes] = readParts(path);
    return bytes!.toString();
  });
  return text?.replace(/^\uFFFD+|\0/g, '') ?? '';
}
