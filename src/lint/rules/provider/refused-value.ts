import { valueAt } from '../../../request/json';
import { removal } from '../../mends';
import type { Rule } from '../../rule';

export const refusedValue: Rule = {
  id: 'refused-value',
  severity: 'error',
  summary: 'Some providers take only part of what a field allows.',
  *check({ kind, body, provider: { id, name } }) {
    if (kind === 'completion' && (id === 'deepseek' || id === 'ollama') && Array.isArray(body.prompt)) {
      yield { path: ['prompt'], message: `${name} takes only one string as the prompt.` };
    }
    if (kind === 'completion' && id === 'vllm' && body.suffix != null) {
      const path = ['suffix'];
      yield { path, severity: 'warning', message: 'vLLM has refused "suffix".', suggestions: [removal(body, path)] };
    }
    if (kind === 'chat' && id === 'deepseek' && valueAt(body, ['response_format', 'type']) === 'json_schema') {
      yield {
        path: ['response_format', 'type'],
        message: 'DeepSeek takes a JSON schema as the format only in a Responses request. Chat has "json_object".',
        explains: [['response_format']],
      };
    }
    if (kind === 'responses' && id === 'openai') {
      for (const [path, prefix] of STORED_IDS) {
        const value = valueAt(body, path);
        if (typeof value !== 'string' || (value.startsWith(prefix) && /^[\w-]+$/.test(value))) continue;
        yield {
          path,
          message: `OpenAI takes an id here that begins with "${prefix}" and has only letters, digits, "_" and "-".`,
        };
      }
    }
  },
};

const STORED_IDS: [path: string[], prefix: string][] = [
  [['previous_response_id'], 'resp'],
  [['conversation'], 'conv'],
  [['conversation', 'id'], 'conv'],
];
