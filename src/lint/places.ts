import type { Path } from '../request/json';
import type { Kind } from '../request/kind';

// Where each kind of request keeps what all of them have.

export const INPUT_FIELD: Record<Kind, string> = { chat: 'messages', completion: 'prompt', responses: 'input' };

export const formatPath = (kind: Kind): Path => (kind === 'chat' ? ['response_format'] : ['text', 'format']);

/** What a Responses request lists in `include` where chat sets `logprobs`. */
export const INCLUDE_LOGPROBS = 'message.output_text.logprobs';
