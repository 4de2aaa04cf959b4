import { remove, rename } from '../../../request/edit';
import { isObject } from '../../../request/json';
import type { Rule } from '../../rule';
import { ifUnread, strayFieldSeverity, unwrap } from './reshape';

/** Arguments whose members an SDK merges into the body. */
const MERGED = new Set(['extra_body', 'model_kwargs']);

const MODEL_NAMES = new Set(['engine', 'deployment_id', 'model_name', 'modelName']);

const ADVICE: Record<string, string> = {
  'api_key apiKey openai_api_key': 'llmreq takes the key from the environment, .env or secret storage.',
  'base_url baseURL baseUrl api_base azure_endpoint': 'Declare the server as an endpoint in llmreq.json.',
  'extra_headers default_headers headers organization': 'Headers belong to an endpoint in llmreq.json.',
  'timeout request_timeout max_retries maxRetries num_retries': 'It tells the client how to send the request.',
  'extra_query api_version drop_params custom_llm_provider': 'The server has no use for it.',
  'text_format response_model': 'The SDK turns it into a "json_schema" format.',
};
const CLIENT_ONLY = new Map(
  Object.entries(ADVICE).flatMap(([names, advice]) => names.split(' ').map((name) => [name, advice])),
);

export const sdkArgument: Rule = {
  id: 'sdk-argument',
  severity: 'error',
  summary: 'Arguments that an SDK uses up itself do not belong in the body.',
  *check(request) {
    const { body, provider } = request;
    for (const field in body) {
      const advice = CLIENT_ONLY.get(field);
      if (advice === undefined && !MERGED.has(field) && !MODEL_NAMES.has(field)) continue;
      const value = body[field];
      const place = { path: [field], on: 'key' as const, severity: strayFieldSeverity(request), explains: [[field]] };
      const removal = { title: `Remove "${field}"`, edits: [remove([field])] };

      if (MODEL_NAMES.has(field)) {
        const message = `"${field}" is an SDK's argument. The request calls it "model".`;
        const fix = { title: 'Rename to "model"', edits: [rename([field], 'model')] };
        yield body.model === undefined
          ? { ...place, message, fix, severity: 'error', explains: [[field], ['model']] }
          : { ...place, message, suggestions: [removal] };
      } else if (advice !== undefined) {
        const message = `"${field}" is an SDK's argument, not part of the request. ${advice}`;
        yield { ...place, message, suggestions: [removal] };
      } else if (provider.id !== 'gemini' || !isObject(value) || value.google === undefined) {
        // Gemini reads its own options from a field that is really called "extra_body".
        const fix = isObject(value) ? unwrap(body, [], field) : value === null ? removal : undefined;
        yield {
          ...place,
          message: `"${field}" is an SDK's argument. In the request, its fields go at the top level.`,
          ...ifUnread(fix, request),
        };
      }
    }
  },
};
