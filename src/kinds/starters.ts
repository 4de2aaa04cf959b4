import type { JsonObject } from '../json/value';
import type { Kind } from './kind';

const QUESTION = 'Why is the sky blue? Answer in two sentences.';

/** What a new request file holds, beside its model. */
export const STARTERS: Record<Kind, { label: string; detail: string; body: JsonObject }> = {
  chat: {
    label: 'Chat',
    detail: 'A list of messages. Nearly every server takes it.',
    body: { messages: [{ role: 'user', content: QUESTION }] },
  },
  completion: {
    label: 'Completion',
    detail: 'Text for the model to continue or fill in.',
    body: { prompt: 'The sky is blue because', max_tokens: 64 },
  },
  responses: {
    label: 'Responses',
    detail: "OpenAI's newer form, with built-in tools and stored conversations.",
    body: { input: QUESTION },
  },
};
