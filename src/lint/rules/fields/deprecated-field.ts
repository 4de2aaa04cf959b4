import { isObject, valueAt } from '../../../request/json';
import type { Kind } from '../../../request/kind';
import { byRenaming } from '../../mends';
import type { Rule } from '../../rule';

const EITHER = { user: '"safety_identifier" and "prompt_cache_key"', prompt_cache_retention: undefined };

/** Each with what replaces it, if anything does on every model. */
const DEPRECATED: Partial<Record<Kind, Record<string, string | undefined>>> = {
  chat: {
    ...EITHER,
    max_tokens: '"max_completion_tokens"',
    functions: '"tools"',
    function_call: '"tool_choice"',
    seed: undefined,
  },
  responses: { ...EITHER, truncation: undefined, 'reasoning.generate_summary': '"reasoning.summary"' },
};

export const deprecatedField: Rule = {
  id: 'deprecated-field',
  severity: 'hint',
  summary: 'OpenAI has deprecated some fields.',
  kinds: ['chat', 'responses'],
  *check({ kind, body, model, provider }) {
    if (provider.id !== 'openai') return;
    if (kind === 'responses' && isObject(body.prompt)) {
      const message =
        'OpenAI scheduled saved prompts to end on 2026-11-30. Put the text in "instructions" and "input".';
      yield { path: ['prompt'], on: 'key', severity: 'warning', message };
    }
    for (const [field, replacement] of Object.entries(DEPRECATED[kind] ?? {})) {
      const path = field.split('.');
      if (valueAt(body, path) == null) continue;
      const isLimit = field === 'max_tokens';
      // The first two are refusals, which other rules report. With a prediction, only the old limit works.
      if (isLimit && (model?.lacks?.includes('max-tokens') || (body.max_completion_tokens ?? body.prediction) != null))
        continue;
      yield {
        path,
        on: 'key',
        message: `OpenAI has deprecated "${field}"${replacement ? ` in favor of ${replacement}` : ''}.`,
        ...(isLimit && byRenaming(body, field, 'max_completion_tokens')),
      };
    }
  },
};
