import { DIALECTS } from '../../../providers/dialects';
import { asNumber } from '../../../request/json';
import type { Kind } from '../../../request/kind';
import { grouped } from '../../../request/wording';
import { setting } from '../../mends';
import type { Request, Rule } from '../../rule';

const LIMIT_FIELDS: Record<Kind, string[]> = {
  chat: ['max_completion_tokens', 'max_tokens'],
  completion: ['max_tokens'],
  responses: ['max_output_tokens'],
};

export const outputLimit: Rule = {
  id: 'output-limit',
  severity: 'error',
  summary: 'The token limit must be within what the model can write.',
  *check(request) {
    const { kind, model } = request;
    const limit = tokenLimitOf(request);
    const most = model?.maxOutput ?? model?.contextWindow;
    if (!model || !limit || most === undefined || limit.tokens <= most) return;
    yield {
      path: [limit.field],
      // Refusals are on record for the other two kinds only.
      severity: kind === 'responses' ? 'warning' : 'error',
      message: `${model.id} writes at most ${grouped(most)} tokens.`,
      suggestions: [setting([limit.field], most)],
    };
  },
};

/** The token limit that the provider will heed. */
export function tokenLimitOf({ kind, body, provider }: Request): { field: string; tokens: number } | undefined {
  const ignored = DIALECTS[provider.id].ignoredFields?.[kind];
  for (const field of LIMIT_FIELDS[kind]) {
    const tokens = asNumber(body[field]);
    if (tokens !== undefined && !ignored?.includes(field)) return { field, tokens };
  }
  return undefined;
}
