import { DIALECTS } from '../../providers/dialects';
import { vendorOfModel, type Provider } from '../../providers/providers';
import { asString } from '../../request/json';
import type { Kind } from '../../request/kind';
import type { Conversion } from './conversion';

export const LOGPROBS = 'message.output_text.logprobs';

/** Azure serves OpenAI's own API, with the same defaults. */
export const isOpenAi = ({ id }: Provider): boolean => id === 'openai' || id === 'azure';

/** The limit that a chat server heeds. Outside OpenAI, several ignore the newer name. */
export function chatLimitField({ provider, body }: Conversion): string {
  const dialect = provider.id === 'generic' ? vendorOfModel(asString(body.model)) : provider;
  return dialect && isOpenAi(dialect) ? 'max_completion_tokens' : 'max_tokens';
}

/** The fields in the body that its provider adds to one kind and is not known to add to the other. */
export function strandedExtras({ provider, body }: Conversion, from: Kind, to: Kind): string[] {
  const { extraFields } = DIALECTS[provider.id];
  return Object.keys(body).filter((field) => extraFields[from]?.includes(field) && !extraFields[to]?.includes(field));
}
