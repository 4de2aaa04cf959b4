import { isObject, valueAt, type Path } from '../../../request/json';
import type { Kind } from '../../../request/kind';
import { byRenaming } from '../../mends';
import type { Rule } from '../../rule';

interface Deprecation {
  path: Path;
  /** Only where one works on every model. */
  replacement?: string;
}

const EITHER: Deprecation[] = [
  { path: ['user'], replacement: '"safety_identifier" and "prompt_cache_key"' },
  { path: ['prompt_cache_retention'] },
];

const DEPRECATED: Partial<Record<Kind, Deprecation[]>> = {
  chat: [
    ...EITHER,
    { path: ['max_tokens'], replacement: '"max_completion_tokens"' },
    { path: ['functions'], replacement: '"tools"' },
    { path: ['function_call'], replacement: '"tool_choice"' },
    { path: ['seed'] },
  ],
  responses: [
    ...EITHER,
    { path: ['truncation'] },
    { path: ['reasoning', 'generate_summary'], replacement: '"reasoning.summary"' },
  ],
};

export const deprecatedField: Rule = {
  id: 'deprecated-field',
  severity: 'hint',
  summary: 'OpenAI has deprecated some fields.',
  kinds: ['chat', 'responses'],
  providers: ['openai'],
  *check({ kind, body, model }) {
    if (kind === 'responses' && isObject(body.prompt)) {
      const message =
        'OpenAI scheduled saved prompts to end on 2026-11-30. Put the text in "instructions" and "input".';
      yield { path: ['prompt'], on: 'key', severity: 'warning', message };
    }
    for (const { path, replacement } of DEPRECATED[kind] ?? []) {
      if (valueAt(body, path) == null) continue;
      const field = path.join('.');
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
