import { KINDS } from '../../kinds/kind';
import { optional, takes } from '../fact';
import type { Provider } from '../provider';

const SAMPLING = `top_k min_p typical_p top_n_sigma repeat_penalty repeat_last_n mirostat mirostat_tau mirostat_eta
  dry_multiplier dry_base dry_allowed_length dry_penalty_last_n dry_sequence_breakers xtc_probability xtc_threshold
  dynatemp_range dynatemp_exponent samplers grammar json_schema n_predict n_probs n_keep min_keep id_slot cache_prompt
  ignore_eos lora timings_per_token chat_template_kwargs reasoning_format`;

export const llamaCpp: Provider = {
  id: 'llama.cpp',
  name: 'llama.cpp',
  baseUrl: 'http://localhost:9931/v1',
  kinds: KINDS,
  unknownFields: 'unconfirmed',
  takesIncludeUsage: true,
  replay: { members: ['reasoning_content', 'reasoning'] },
  optionsField: 'extra_params',
  requirements: { off: ['nested-format'] },
  facts: () => ({
    all: [
      takes('max_tokens max_completion_tokens', { values: [-1] }),
      takes('logit_bias', { type: 'array' }),
      takes('logit_bias.*', { when: ({ value }) => value === false || typeof value === 'number' }),
    ],
    chat: [
      takes(`${SAMPLING} response_format.schema messages[].reasoning messages[].reasoning_details`),
      optional('response_format.json_schema response_format.json_schema.name', {
        when: ({ parent }) => parent.schema !== undefined,
      }),
    ],
    completion: [takes(SAMPLING)],
    responses: [takes('extra_params'), optional('input[reasoning].id')],
  }),
};
