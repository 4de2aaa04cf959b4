import { urlUnder, type Endpoint } from '../providers/destination';
import { resolveDestination } from '../providers/keys';
import { vendorOfOrigin } from '../providers/providers';
import type { Variables } from '../providers/variables';
import { applyEdits, remove } from '../request/edit';
import { API_PATH, type Kind } from '../request/kind';
import { ParsedText } from '../request/parse';
import type { Call } from './export/call';
import { asCurl } from './export/curl';
import { asNode } from './export/node';
import { asPython } from './export/python';
import { bodyOf } from './body';

const WRITERS = { curl: asCurl, python: asPython, node: asNode };

export type Language = keyof typeof WRITERS;

/** A program that sends the request as it is written. It names the variable that holds the key, never the key. */
export function exportRequest(
  { kind, parsed }: { kind: Kind; parsed: ParsedText },
  language: Language,
  endpoint: Endpoint,
  [environment]: Variables,
): string {
  bodyOf(parsed);
  const sent = new ParsedText(applyEdits(parsed, [remove(['$schema'])]));
  const path = endpoint.provider.paths?.[kind] ?? API_PATH[kind];
  const url = urlUnder(endpoint, path);
  const call: Call = {
    kind,
    parsed: sent,
    body: bodyOf(sent),
    url,
    headers: endpoint.headers,
    keyHeader: endpoint.provider.keyHeader,
    // The program sees only the environment, whose keys are not meant for a URL that came from .env.
    keyVariable: resolveDestination(endpoint, { variables: [environment] }).keyVariable,
    needsKey: vendorOfOrigin(url.origin) !== undefined,
  };
  return WRITERS[language](call).replace(/[\x7F-\x9F\u2028\u2029]/g, escaped);
}

/** These can stand only inside a string, where a terminal or an editor would act on them. */
const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
