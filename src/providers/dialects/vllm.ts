import { KINDS } from '../../kinds/kind';
import { ignores, optional, refuses, takes } from '../fact';
import type { Provider } from '../provider';

export const vllm: Provider = {
  id: 'vllm',
  name: 'vLLM',
  baseUrl: 'http://localhost:8000/v1',
  optionalKeyVariable: 'VLLM_API_KEY',
  kinds: KINDS,
  unknownFields: 'ignored',
  takesIncludeUsage: true,
  replay: { members: ['reasoning_content', 'reasoning'] },
  defaultTokenLimit: 16,
  requirements: { error: ['chat:stream-options', 'completion:stream-options'] },
  facts() {
    const shared = [
      takes(`top_k min_p repetition_penalty length_penalty min_tokens stop_token_ids include_stop_str_in_output ignore_eos
        skip_special_tokens truncate_prompt_tokens bad_words structured_outputs prompt_logprobs priority`),
      ignores('guided_json guided_regex guided_choice guided_grammar guided_decoding_backend', {
        advice: 'Use "structured_outputs".',
      }),
    ];
    return {
      all: [takes('stream_options.continuous_usage_stats')],
      chat: [
        ...shared,
        takes(`chat_template chat_template_kwargs add_generation_prompt continue_final_message thinking_token_budget
          include_reasoning echo messages[].reasoning messages[].reasoning_details`),
        takes('messages[].content[].type', { values: ['video_url', 'audio_url', 'input_video'] }),
      ],
      completion: [...shared, takes('response_format'), refuses('suffix', { unsure: true, rule: 'refused-value' })],
      responses: [optional('input[reasoning].id')],
    };
  },
};
