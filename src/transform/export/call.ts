import { APIS } from '../../kinds';
import { vendorOfOrigin } from '../../providers/providers';
import { asArray, asNumber, type JsonObject } from '../../json/value';
import type { Kind } from '../../kinds/kind';
import type { ParsedText } from '../../json/parse';

/** What an exported program has to send, and where. */
export interface Call {
  kind: Kind;
  parsed: ParsedText;
  body: JsonObject;
  url: URL;
  headers: Record<string, string>;
  keyHeader: string | undefined;
  keyVariable: string;
  /** Otherwise the program also runs with the variable unset. */
  needsKey: boolean;
}

/** Both SDKs turn these variables into headers for whatever server they are given. */
export function variablesToDrop({ url }: Call): string[] {
  return vendorOfOrigin(url.origin)?.accountHeaders
    ? []
    : ['OPENAI_CUSTOM_HEADERS', 'OPENAI_ORG_ID', 'OPENAI_PROJECT_ID'];
}

export const WHY_DROPPED = 'These are meant for OpenAI, and the SDK would send them to this server too.';

/** The same in the Python and the Node SDK. */
export const SDK_METHOD: Record<Kind, string> = {
  chat: 'client.chat.completions.create',
  completion: 'client.completions.create',
  responses: 'client.responses.create',
};

/** Where both SDKs keep the text of a reply. */
export const SDK_TEXT: Record<Kind, string> = {
  chat: 'choices[0].message.content',
  completion: 'choices[0].text',
  responses: 'output_text',
};

/** Given no key, the SDKs would send OPENAI_API_KEY to whatever server they are pointed at. */
export const NO_KEY = 'none';

export function sdkBaseUrl({ url, kind }: Call): string {
  return url.origin + url.pathname.slice(0, -APIS[kind].path.length);
}

/** Whether one piece of text is the whole answer. If not, a program prints the reply as it comes. */
export function answersInText({ body, url }: Call): boolean {
  // Mistral answers these in chat's shape.
  if (url.pathname.endsWith('/fim/completions')) return false;
  const asksForMore = ['tools', 'functions', 'audio', 'logprobs', 'background'].some((field) => body[field]);
  return !asksForMore && (asNumber(body.n) ?? 1) === 1 && asArray(body.prompt).length < 2;
}
