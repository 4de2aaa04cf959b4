import { adds } from './fact';

// Fields that several providers add, with the same meaning.

export const TOP_K = adds('top_k', 'integer', 'Picks each token from only this many of the likeliest.', {
  default: 40,
});

export const MIN_P = adds(
  'min_p',
  'number',
  "Drops the tokens whose probability is below this share of the likeliest one's.",
  { default: 0.05 },
);

export const REPETITION_PENALTY = adds(
  'repetition_penalty',
  'number',
  'Above 1, makes tokens that have already appeared less likely.',
  { default: 1.1 },
);

export const MIN_TOKENS = adds(
  'min_tokens',
  'integer',
  'The model may not stop before it has written this many tokens.',
  { default: 16 },
);

export const TEMPLATE_OPTIONS = adds(
  'chat_template_kwargs',
  'object',
  "Variables for the model's chat template, such as `enable_thinking`.",
  { default: { enable_thinking: false } },
);
