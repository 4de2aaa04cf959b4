import { profileOf } from '../../providers/profile';
import { vendorOfModel } from '../../providers/providers';
import { asString } from '../../json/value';
import type { Conversion } from './conversion';

export const NOT_IN_CHAT = 'chat has no counterpart';

/** The limit that a chat server reads. Several ignore the newer name. */
export function chatLimitField({ provider, body }: Conversion): string {
  return (provider.isUnknown ? vendorOfModel(asString(body.model)) : provider)?.chatLimitField ?? 'max_tokens';
}

/** The fields in the body that its provider adds to chat alone. */
export function chatOnlyExtras({ provider, body }: Conversion): string[] {
  const chatOnly = profileOf(provider, 'chat').candidates.flatMap((chat) =>
    chat.ownFields.filter((field) => !profileOf(chat.provider, 'responses').ownFields.includes(field)),
  );
  return Object.keys(body).filter((field) => chatOnly.includes(field));
}
