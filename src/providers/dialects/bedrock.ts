// Sources, read 2027-01-02: the Bedrock client of npm openai, LiteLLM 1.115.1's adapters and its copy of AWS's prices,
// recorded traffic, and public reports of refusals. Only the OpenAI-compatible endpoints are described here.
// For Messages, read on 2027-01-02: Anthropic's page on Claude in Bedrock.

import { optional, refuses, takes, type Fact } from '../facts/fact';
import { builtInTools, IMAGE_URLS, inlineImagesOnly, refusesEffort, toolTypes, wrongApi } from '../facts/shared-facts';
import { SENT_REASONING } from '../facts/shared-fields';
import type { Family, ProviderDialect } from '../provider';
import { HOSTED_TOOLS } from './openai';

const unsure = true;

/** An id may start with the area whose regions share the work, such as `us.` or `global.`. */
const GPT = /^(?:[a-z-]+\.)?openai\.(gpt-(?!oss).+)/;

/** These have a server of their own, under `/openai/v1`. */
const OWN_SERVER = /\bopenai\.gpt-(?!oss)|\bgoogle\.gemma-4|\bxai\./;

/** The most by which a region's price is above the list price. It differs a little between models. */
const REGION_FACTORS: [RegExp, number][] = [
  [/\.us-(east|west)-\d\./, 1],
  [/\.ap-southeast-2\./, 1.04],
  [/\.(us-gov-\w+-1|ap-(northeast|south)-1|ap-southeast-3|eu-(north|west)-1|sa-east-1)\./, 1.25],
  [/\.eu-(central|south)-1\./, 1.34],
  // London's, which is the highest known.
  [/\/bedrock-/, 1.6],
];

const onlyTools = (types: string[], advice: string): Fact =>
  toolTypes(refuses, { values: ['custom', HOSTED_TOOLS], except: types, advice, unsure });

const FAMILIES: Family[] = [
  {
    models: GPT,
    compatible: [
      refuses('service_tier', { values: ['priority', 'flex', 'fast', 'scale'], suggest: 'default', unsure }),
    ],
    responses: [
      onlyTools(
        ['custom', 'mcp', 'namespace', 'tool_search', 'web_search'],
        'Of the built-in tools it has "web_search", "tool_search" and "mcp".',
      ),
      refuses('tools[namespace].name', {
        values: ['functions'],
        advice: 'The server uses that name itself.',
        unsure,
      }),
    ],
  },
  {
    models: OWN_SERVER,
    responses: [refuses('reasoning.summary', { values: ['concise', 'detailed'], suggest: 'auto', unsure })],
  },
  {
    models: /gpt-oss/,
    compatible: [refusesEffort({ values: ['none', 'minimal', 'xhigh', 'max'], unsure })],
    responses: [onlyTools(['mcp'], 'It takes only "function" and "mcp" tools.')],
  },
  { models: /gpt-oss|\bqwen\.|\bmistral\./, chat: [refuses('logit_bias', { unsure })] },
  { models: /\bxai\./, chat: [refuses('frequency_penalty presence_penalty', { except: [0], unsure })] },
  {
    models: /\bgoogle\.gemma-4/,
    requirements: { warning: ['strict-keyword'], off: ['strict-type'] },
    strict: {
      name: "Gemma 4's schemas at Bedrock",
      appliesTo: () => true,
      refused: [],
      doubtful: `contains minContains maxContains uniqueItems unevaluatedItems propertyNames minProperties maxProperties
        unevaluatedProperties dependencies dependentRequired dependentSchemas if then else $dynamicRef`.split(/\s+/),
    },
  },
];

export const bedrock: ProviderDialect = {
  kinds: ['chat', 'responses', 'messages'],
  unknownFields: 'unconfirmed',
  takesIncludeUsage: true,
  storesResponses: true,
  chatLimitField: 'max_completion_tokens',
  replay: { members: ['reasoning'] },
  otherRoot: (_kind, _contents, model = '') => (OWN_SERVER.test(model) ? '/openai/v1' : undefined),
  priceFactor({ origin = '', serviceTier }) {
    // A tier that comes here is one that the model's price does not state.
    if (serviceTier) return undefined;
    return REGION_FACTORS.find(([region]) => region.test(origin))?.[1] ?? 1;
  },
  facts: {
    compatible: [
      takes(IMAGE_URLS, { values: [/^s3:\/\//] }),
      inlineImagesOnly('Give it as a base64 data URL, or as an s3:// address.'),
      wrongApi({ values: [/\banthropic\.claude/], advice: "Claude takes Anthropic's Messages API here.", unsure }),
    ],
    chat: [SENT_REASONING],
    messages: [
      refuses('output_config.format output_format mcp_servers fallbacks container', { unsure }),
      refuses('messages[].content[].source.type', { values: ['url', 'file'], advice: 'Give it as base64.', unsure }),
      builtInTools(refuses, { values: [/^(web_|code_execution|advisor|mcp_|\w+_toolset)/], unsure }),
    ],
    responses: [
      optional('input[reasoning].id'),
      refuses('input[].type', {
        values: ['agent_message', 'context_compaction', 'local_shell_call', 'additional_tools'],
        unsure,
      }),
    ],
  },
  requirements: { warning: ['messages:api-version'] },
  families: FAMILIES,
};
