// Sources, read 2027-01-01: Microsoft's pages on quotas and limits (2026-03) and on reasoning models, @azure/openai
// 2.0.0, recorded traffic, and public bug reports. Azure runs OpenAI's server, so most facts are in openai.ts.
// For Messages, read on 2027-01-02: Anthropic's page on Claude in Foundry.

import { objectsIn, type Json } from '../../json';
import { adds, refuses, takes, type Fact } from '../facts/fact';
import { asWarnings, type Requirements } from '../facts/requirements';
import { builtInTools } from '../facts/shared-facts';
import type { Family, ProviderDialect } from '../provider';
import { openai, OPENAI_SERVER, SERVER_REQUIREMENTS, serverFacts } from './openai';

const MOST_IMAGES = 50;

/** A deployment can have any name, but by default it has that of its model. */
const respell = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^gpt-35-/, 'gpt-3.5-')
    .replace(/^(gpt-[\d.]+-chat)(-\d{4}-\d\d-\d\d)?$/, '$1-latest')
    .replace(/^(.+)\.ft-/, 'ft:$1:');

const imagesIn = (items: Json | undefined): number =>
  objectsIn(items)
    .flatMap(([, { content, output }]) => objectsIn(content ?? output))
    .filter(([, { type }]) => type === 'image_url' || type === 'input_image').length;

const tooManyImages = (unsure: boolean): Fact =>
  refuses('messages input', {
    when: ({ value }) => imagesIn(value) > MOST_IMAGES,
    what: `more than ${MOST_IMAGES} images in one request`,
    rule: 'provider-limit',
    unsure,
  });

const OWN_FIELDS: Fact[] = [
  adds('data_sources', 'array', 'Search indexes that Azure looks in for text to base the answer on.'),
  adds('user_security_context', 'object', 'Tells Microsoft Defender who sent the request, for its alerts.'),
  adds('user_security_context.application_name', 'string', 'The name of your application.'),
  adds('user_security_context.end_user_id', 'string', "The user's id in Microsoft Entra."),
  adds('user_security_context.end_user_tenant_id', 'string', "The id of the user's Microsoft Entra tenant."),
  adds('user_security_context.source_ip', 'string', 'The IP address that the user connected from.'),
  // An answer from "data_sources" keeps its citations here.
  takes('messages[assistant].context'),
];

// What a deployment takes depends on its model's version and on the API version in the URL, so little of this is certain.
const unsure = true;
const SERVER_FACTS = serverFacts(unsure);

const REQUIREMENTS: Requirements = {
  ...SERVER_REQUIREMENTS,
  error: [...SERVER_REQUIREMENTS.error, 'chat:stream-options'],
};

const FAMILIES: Family[] = [
  // This limit is the service's, and the same for each of OpenAI's models.
  { models: /^(gpt-\d|o\d)/i, compatible: [tooManyImages(false)] },
  {
    models: /^gpt-(35|4)/i,
    compatible: [refuses('prompt_cache_retention', { unsure })],
    chat: [refuses('tools[].function.description', { of: 'characters', max: 1024, unsure })],
  },
  {
    // Other makers' models run on other servers behind the same URL.
    models: /deepseek|kimi|grok|llama|tral\b|^phi-|^mai-|cohere|qwen|gpt-oss/i,
    requirements: asWarnings(REQUIREMENTS),
  },
  {
    models: /deepseek/i,
    chat: [refuses('prompt_cache_key prompt_cache_retention', { unsure, removable: true })],
    responses: [
      refuses('reasoning.effort', { unsure, advice: 'A chat request takes "reasoning_effort".' }),
      refuses('include[]', { values: ['reasoning.encrypted_content'], what: 'encrypted reasoning', unsure }),
    ],
  },
  { models: /tral\b/i, chat: [refuses('max_completion_tokens', { rename: 'max_tokens', unsure })] },
];

export const azure: ProviderDialect = {
  ...OPENAI_SERVER,
  modelInUrl: /\/deployments\/[^/?]+/,
  keyHeader: 'api-key',
  batch: {
    most: { lines: 100_000 },
    takesBarePaths: true,
    refusesByteOrderMark: true,
    kinds: ['chat', 'responses'],
    pollSeconds: 60,
    // A resource takes only 500 files that never expire. 30 days is the longest life that it allows.
    uploadFields: { 'expires_after.anchor': 'created_at', 'expires_after.seconds': '2592000' },
  },
  kinds: ['chat', 'responses', 'messages'],
  unconfirmedKinds: ['completion'],
  unknownFields: 'refused',
  noUsageWith: 'data_sources',
  terms: { ...openai.terms, openEndedFields: [['data_sources']] },
  respell,
  requirements: { ...REQUIREMENTS, warning: [...(REQUIREMENTS.warning ?? []), 'messages:api-version'] },
  families: [...OPENAI_SERVER.families, ...FAMILIES],

  facts: {
    compatible: [...SERVER_FACTS.compatible, tooManyImages(unsure)],
    chat: [
      ...SERVER_FACTS.chat,
      ...OWN_FIELDS,
      refuses('messages', { of: 'items', max: 2048, unsure }),
      refuses('stream_options', { with: ['data_sources'], unsure }),
      refuses('messages[].content[].type', { values: ['file'], advice: 'A Responses request takes files.', unsure }),
    ],
    completion: SERVER_FACTS.completion,
    messages: [
      refuses('fallbacks', { unsure }),
      builtInTools(refuses, { values: [/^advisor|^(computer|browser)_toolset/], unsure }),
    ],
    responses: [
      ...SERVER_FACTS.responses,
      refuses('tools[namespace].description input[].tools[namespace].description', {
        of: 'characters',
        min: 1,
        advice: 'Say what its tools are for.',
        unsure,
      }),
    ],
  },
};
