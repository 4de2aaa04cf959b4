// Sources, read on 2027-01-01: npm @openrouter/sdk 1.3.19; OpenRouter's documentation and OpenAPI file (2026-08-22);
// models.dev's list of its models (2026-07-02); recorded exchanges; public reports of refusals.
// For Messages, read on 2027-01-02: the SDK's MessagesRequest.
import { isEmptyList, objectsIn, valueAt } from '../../json';
import { COMPATIBLE_KINDS } from '../../kinds';
import type { Terms } from '../cost/terms';
import { ignores, optional, refuses, takes, type Condition, type Fact, type Found } from '../facts/fact';
import { TEXT_ONLY_WEIGHTS } from '../facts/open-models';
import {
  EFFORT,
  IMAGE_PARTS,
  isForced,
  noLastAnswer,
  readsOnlyText,
  refusesForcedTools,
  toolTypes,
  within,
  wrongIds,
} from '../facts/shared-facts';
import type { Family, ProviderDialect } from '../provider';
import { ALWAYS_THINKS, OVER_BUDGET, SINCE_4_6, SINCE_4_7, UNTIL_4_6 } from './anthropic-models';
import { OPENROUTER_FIELDS, ROUTING } from './openrouter-fields';

const EVERY_OPTION: Condition = ['provider.require_parameters', true];

const family = (models: RegExp, compatible: Fact[]): Family => ({ models, compatible });

/** OpenRouter leaves out an option that no host of the model takes, unless the request forbids that. */
const unserved = (places: string): Fact =>
  refuses(places, { with: EVERY_OPTION, unsure: true, advice: 'No host takes that option for this model.' });

/** A model's refusal is OpenRouter's too, unless the request names other models to try, or a preset may. */
const certainly = (fact: Fact): Fact => ({
  ...fact,
  unsure: false,
  when: (found) => isEmptyList(found.body.models ?? []) && found.body.preset == null && fact.when?.(found) !== false,
});

const MUST_REASON = { unsure: true, advice: 'It always reasons.' };

const REASONING_OFF: Fact[] = [
  refuses(EFFORT, { ...MUST_REASON, values: ['none'], suggest: 'low' }),
  refuses('reasoning.enabled', { ...MUST_REASON, values: [false] }),
];

const ALWAYS_REASONS: Fact[] = [...REASONING_OFF, refuses('reasoning.max_tokens', { ...MUST_REASON, values: [0] })];

const isReasoningOff = ({ body }: Found): boolean =>
  valueAt(body, ['reasoning', 'enabled']) === false ||
  (body.reasoning_effort ?? valueAt(body, ['reasoning', 'effort'])) === 'none';

const anyOf = (patterns: string): RegExp => new RegExp(`^(${patterns.trim().split(/\s+/).join('|')})`);

/** Beside those in open-models.ts. */
const TEXT_ONLY = anyOf(String.raw`
  deepseek/deepseek-(chat|v4-(flash|pro)(:|$)) meta-llama/llama-3(?!.*vision) qwen/qwen3-(?!vl|omni) qwen/qwen3\.[67]-max
  qwen/qwen-(2\.5-(?!vl)|plus) xiaomi/mimo-v2\.5-pro`);

/** Open weights that have no mode without reasoning. */
const THINKING_WEIGHTS = anyOf(String.raw`
  deepseek/deepseek-r1 minimax/minimax-m2 stepfun/step-3\.5 openai/gpt-oss qwen/qwq (qwen|moonshotai)/.*-thinking`);

/** Those of the models that always reason for which its own list or a refusal says so. */
const KNOWN_TO_REASON = anyOf(String.raw`
  (openai/gpt-5|google/gemini-3\.7-flash|deepseek/deepseek-r1|minimax/minimax-m2\.5|stepfun/step-3\.5-flash)(:|$)`);

const NO_TOOLS = anyOf(String.raw`
  google/gemini-(2\.5|3\.1)-flash.*-image google/gemma-(2|3n|3-4b) openai/gpt-.*-(image|search-preview)
  openai/gpt-5-chat meta-llama/llama-(3\.2|guard) microsoft/(phi-4|wizardlm) nousresearch/hermes-[34] perplexity/sonar
  x-ai/grok-4\.20-multi-agent`);

/** What comes of OpenRouter's own translation. What the model itself refuses is in its vendor's file. */
const FAMILIES: Family[] = [
  family(/^openai\/(gpt-[5-9](?!.*-chat)|o[1-9])/, [
    refuses('max_tokens max_completion_tokens', { min: 16, unsure: true, suggest: 16 }),
    unserved('temperature top_p'),
  ]),
  family(SINCE_4_7, [
    ignores('temperature top_p top_k reasoning.max_tokens', {
      when: ({ body }) => valueAt(body, ['provider', 'require_parameters']) !== true,
    }),
    unserved('temperature top_p top_k'),
  ]),
  family(UNTIL_4_6, [refuses('reasoning.max_tokens', { ...OVER_BUDGET, unsure: true })]),
  family(/claude-opus-5/, [
    refuses('reasoning.effort verbosity text.verbosity', {
      values: ['xhigh', 'max'],
      when: isReasoningOff,
      what: 'this effort while reasoning is off',
      suggest: 'high',
      rule: 'conflicting-fields',
    }),
  ]),
  // An alias, which starts with "~", gets the lowest effort in place of a refusal.
  family(new RegExp(`^anthropic/${ALWAYS_THINKS.source}`), ALWAYS_REASONS),
  family(/^google\/gemini-((2\.5|3(\.\d)?)-pro|3\.[6-9]-flash(?!-lite)|[4-9])/, ALWAYS_REASONS),
  family(/^(openai\/gpt-(5(-mini|-nano)?(:|$)|6\.1-sol)|x-ai\/grok-4\.7)/, ALWAYS_REASONS),
  family(THINKING_WEIGHTS, ALWAYS_REASONS),
  family(KNOWN_TO_REASON, REASONING_OFF.map(certainly)),
  // Refusals of Claude's that OpenRouter is known to pass back.
  family(SINCE_4_6, [certainly(noLastAnswer({ advice: 'Add a user message after it, or remove it.' }))]),
  family(/^anthropic\/claude-fable-5\.1(:|$)/, [certainly(refusesForcedTools())]),
  // With no host that takes the request, the reply is status 404.
  family(TEXT_ONLY_WEIGHTS, [certainly(readsOnlyText())]),
  family(TEXT_ONLY, [
    refuses(IMAGE_PARTS, { unsure: true, what: 'images', advice: 'Choose a model that reads them.' }),
  ]),
  family(NO_TOOLS, [
    refuses('tools', {
      when: ({ value }) => objectsIn(value).some(([, { type }]) => type === 'function'),
      unsure: true,
      what: 'function tools',
      advice: 'Choose a model that calls them.',
    }),
  ]),
  family(/^qwen\/qwen3\.[5-9]-(plus|max|flash)/, [
    refusesForcedTools({
      unsure: true,
      when: (found) => isForced(found) && !isReasoningOff(found),
      what: 'a forced tool call while it reasons',
      advice: 'Use "auto", or turn reasoning off.',
    }),
  ]),
];

const CACHE_MARKS = 'tools[] messages[] messages[].content[] input[].content[]';

const TERMS: Terms = {
  // A preset can hold any of the fields below, and OpenRouter's own ids stand for any model.
  openEndedModels: /:online|@preset\/|^(perplexity|openrouter)\/|^sakana\/fugu/,
  openEndedFields: [
    ['preset web_search_options'],
    ['plugins[].id', /^(?!(response-healing|context-compression)$)/],
    ['tools[].type', /^(openrouter:|web_search)/],
    // A PDF may be read by a service that charges for each page.
    ['messages[].content[].type input[].content[].type', 'file', 'input_file', 'document'],
  ],
  accountTier: 'priority',
  router: {
    fallbacksField: 'models',
    tierChoices: {
      priority: [
        ['speed', 'fast'],

        ['provider.only[] provider.order[]', /\/(priority|fast|turbo|highspeed|prime)$/i],
      ],
      ultrafast: [['provider.only[] provider.order[]', /\/ultrafast$/i]],
    },
    vendorPriced: /^~?(openai\/(?!gpt-oss)|anthropic\/|google\/gemini|x-ai\/)/,
    priceCap: { input: ['provider', 'max_price', 'prompt'], output: ['provider', 'max_price', 'completion'] },
    cacheTtls: `cache_control.ttl ${within(CACHE_MARKS, 'cache_control.ttl')}`,
    // A tenth at a regional host, and a fee of 5% with the user's own key.
    markup: 1.1 * 1.05,
  },
};

export const openrouter: ProviderDialect = {
  kinds: [...COMPATIBLE_KINDS, 'messages'],
  unknownFields: 'ignored',
  usedFields: {
    chat: `max_completion_tokens reasoning_effort stream_options tool_choice parallel_tool_calls frequency_penalty
      presence_penalty seed logit_bias logprobs top_logprobs modalities prediction metadata service_tier
      prompt_cache_key prompt_cache_options user *.prompt_cache_breakpoint *.refusal *.audio`,
    responses: `tool_choice parallel_tool_calls max_tool_calls top_logprobs include metadata background truncation
      service_tier prompt_cache_key prompt_cache_options safety_identifier user prompt reasoning.summary reasoning.mode
      reasoning.context text.verbosity *.prompt_cache_breakpoint *.phase *.namespace`,
  },
  takesIncludeUsage: true,
  replay: { members: ['reasoning_details', 'reasoning'], onlyFirstMember: true },
  adaptsOptions: true,
  terms: TERMS,
  requirements: { error: ['known-roles'] },
  families: FAMILIES,

  facts: {
    compatible: [
      ...OPENROUTER_FIELDS.compatible,
      wrongIds(
        [/^(claude|gemini|grok)-/, /^(openrouter\/[^/]+|models)\//],
        'An id there is the vendor and the model, such as "anthropic/claude-opus-5".',
      ),
      refuses('messages input prompt', {
        without: ['model'],
        when: ({ body }) => body.models == null && body.preset == null,
        unsure: true,
        what: 'this request',
        advice: "Without it, OpenRouter uses your account's default model, if you have set one.",
        rule: 'missing-field',
      }),
      refuses('models', { of: 'items', max: 3 }),
      refuses('provider.*', {
        when: ({ path }) => !ROUTING.some(({ places }) => places === path.join('.')),
        advice: 'It has no such routing option.',
        rule: 'unknown-field',
      }),
      refuses('session_id', { of: 'characters', max: 256 }),
      refuses('reasoning.max_tokens', { with: ['reasoning.effort'] }),

      // Its documentation has these limits, but some hosts take more.
      refuses('min_p top_a', { min: 0, max: 1, unsure: true }),
      refuses('repetition_penalty', { min: 0, max: 2, unsure: true }),
      refuses('stop', { of: 'items', max: 4, unsure: true }),
    ],
    chat: [
      ...OPENROUTER_FIELDS.chat,
      refuses('reasoning_effort', {
        when: ({ value, body }) => value !== (valueAt(body, ['reasoning', 'effort']) ?? value),
        what: 'a "reasoning_effort" that differs from "reasoning.effort"',
        advice: 'Keep only one.',
        rule: 'conflicting-fields',
      }),
      toolTypes(refuses, {
        values: ['openrouter:tool_search', 'openrouter:shell'],
        what: 'this tool in chat',
        advice: 'Only Responses has it.',
      }),
    ],
    messages: [
      ...OPENROUTER_FIELDS.compatible.filter(({ places }) =>
        /^(models|provider|plugins|session_id|trace)\b/.test(places),
      ),
      takes('user'),
      takes('tools[].type', { values: [/^openrouter:/] }),
      optional('max_tokens'),
      refuses('fallbacks', { with: ['models'] }),
      refuses('fallbacks', { of: 'items', max: 3 }),
    ],
    responses: [
      ...OPENROUTER_FIELDS.responses,
      refuses('previous_response_id', { advice: 'It stores no replies. Put the earlier turns in "input".' }),
      refuses('store', { values: [true], advice: 'It stores no replies.' }),
      refuses('user', { of: 'characters', max: 256 }),
    ],
  },
};
