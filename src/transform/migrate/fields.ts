import { isOpenAi } from '../../lint/rules/support';
import { possibleDialects } from '../../providers/dialects';
import { vendorOfModel } from '../../providers/providers';
import { asString } from '../../request/json';
import type { Conversion } from './conversion';

export const NOT_IN_CHAT = 'chat has no counterpart';

/** The limit that a chat server heeds. Outside OpenAI, several ignore the newer name. */
export function chatLimitField({ provider, body }: Conversion): string {
  const dialect = provider.id === 'generic' ? vendorOfModel(asString(body.model)) : provider;
  return dialect && isOpenAi(dialect) ? 'max_completion_tokens' : 'max_tokens';
}

/** The fields in the body that its provider adds to chat alone. */
export function chatOnlyExtras({ provider, body }: Conversion): string[] {
  const dialects = possibleDialects(provider.id);
  return Object.keys(body).filter((field) =>
    dialects.some(({ extraFields: { chat, responses } }) => chat?.includes(field) && !responses?.includes(field)),
  );
}
