// Source, read 2027-01-01: recorded traffic with servers that have no profile of their own.

import { COMPATIBLE_KINDS, KINDS } from '../../kinds';
import { optional, takes } from '../facts/fact';
import { unsignedThinking } from '../facts/shared-facts';
import type { ProviderDialect } from '../provider';

/** It may take the names and values of any other provider, but another shape only where that is listed here. */
export const generic: ProviderDialect = {
  kinds: [...COMPATIBLE_KINDS, 'messages'],
  unconfirmedKinds: KINDS,
  unknownFields: 'unconfirmed',
  replay: { members: ['reasoning_content', 'reasoning'] },
  facts: {
    compatible: [takes('logit_bias', { type: 'array' }), takes('logit_bias.*', { values: [false] })],
    chat: [
      // Hugging Face's router takes a forced function without its type.
      optional('tool_choice.type', { when: ({ parent }) => parent.function !== undefined }),
      // Z.ai takes a `thinking` that holds only options of its own.
      optional('thinking.type'),
      takes('thinking.clear_thinking'),
      // Gateways pass this on to Anthropic's own API.
      takes('thinking.type', { values: ['adaptive'] }),
      optional('response_format.json_schema', { when: ({ parent }) => parent.schema !== undefined }),
      // Perplexity takes a schema with no name.
      optional('response_format.json_schema.name'),
      // Snowflake takes the effort as Responses does.
      takes('reasoning'),
    ],
    responses: [optional('input[reasoning].id')],
    messages: [unsignedThinking(), optional('thinking.budget_tokens')],
  },
};
