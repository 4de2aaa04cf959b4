import { INCLUDE_LOGPROBS } from '../../kinds/responses';
import { profileOf } from '../../providers/profile';
import { insert, move, set } from '../../json/edit';
import { asArray, asNumber, asObject } from '../../json/value';
import { refuse, type Conversion } from './conversion';
import { chatLimitField, chatOnlyExtras } from './fields';
import { CONTINUES_A_MESSAGE, messagesToInput } from './messages-to-input';
import { flattenTools } from './tools';

const NO_COUNTERPART = ['n', 'stop', 'seed', 'logit_bias', 'frequency_penalty', 'presence_penalty', 'prediction'];
const LEAST_LIMIT = 16;

export function chatToResponses(conversion: Conversion): void {
  const { body, provider } = conversion;
  if (body.audio != null || asArray(body.modalities).includes('audio')) {
    refuse([body.audio == null ? 'modalities' : 'audio'], 'asks for speech, which Responses does not give');
  }
  if (body.continue_final_message) refuse(['continue_final_message'], CONTINUES_A_MESSAGE);
  conversion.discard(['audio'], ['modalities'], ['functions'], ['function_call']);
  for (const field of NO_COUNTERPART) conversion.drop([field], 'Responses has no counterpart');

  messagesToInput(conversion);
  flattenTools(conversion);
  convertWebSearch(conversion);
  convertLimit(conversion);
  convertReasoning(conversion);
  convertOutput(conversion);
  convertExtras(conversion);

  // An unknown server may be a gateway to one that stores.
  if (body.store == null && (provider.storesResponses || provider.isUnknown)) {
    conversion.edit(set(['store'], false));
    conversion.note('Set store to false: unlike chat, Responses keeps each reply on the server by default.');
  }
}

function convertLimit(conversion: Conversion): void {
  const { body, provider } = conversion;
  const fields = [chatLimitField(conversion), 'max_tokens', 'max_completion_tokens'];
  const kept = fields.find((field) => body[field] != null);
  for (const field of new Set(fields)) if (field !== kept) conversion.drop([field], `${kept} sets the limit`);
  if (!kept) return;

  conversion.rename([kept], 'max_output_tokens');
  const limit = asNumber(body[kept]) ?? LEAST_LIMIT;
  if (limit < LEAST_LIMIT && profileOf(provider, 'responses').levelOf('schema-ranges') === 'error') {
    conversion.edit(set(['max_output_tokens'], LEAST_LIMIT));
    conversion.note(`Raised the token limit from ${limit} to ${LEAST_LIMIT}, the least that Responses takes.`);
  }
}

function convertReasoning(conversion: Conversion): void {
  const { thinking, reasoning_effort: effort } = conversion.body;
  // DeepSeek's switch overrides the effort.
  const mode = asObject(thinking)?.type;
  if (mode === 'disabled') conversion.edit(set(['reasoning', 'effort'], 'none', 'thinking'));
  if (mode === 'disabled' || (mode === 'enabled' && effort === 'none')) {
    conversion.drop(['reasoning_effort'], 'thinking overrode it');
  } else {
    conversion.moveIfSet(['reasoning_effort'], ['reasoning', 'effort']);
  }
  const saysOnlyOff = mode === 'disabled' && Object.keys(thinking!).length === 1;
  if (saysOnlyOff) conversion.discard(['thinking']);
  else conversion.drop(['thinking'], 'in Responses, reasoning.effort alone decides');
}

function convertOutput(conversion: Conversion): void {
  const { response_format: format, logprobs, stream_options: options, include } = conversion.body;
  const { json_schema: definition } = asObject(format) ?? {};
  if (definition) conversion.unwrap(['response_format', 'json_schema']);
  if (definition && asObject(definition)?.strict == null) {
    conversion.edit(set(['response_format', 'strict'], false));
    conversion.note('Set strict to false on the output format: unlike chat, Responses is reported to make it strict.');
  }
  conversion.moveIfSet(['response_format'], ['text', 'format']);
  conversion.moveIfSet(['verbosity'], ['text', 'verbosity']);

  if (logprobs === true) conversion.edit(set(['include'], [...asArray(include), INCLUDE_LOGPROBS], 'logprobs'));
  conversion.discard(['logprobs']);
  // Responses always reports usage.
  conversion.discard(['stream_options', 'include_usage']);
  if (Object.keys(options ?? {}).every((key) => key === 'include_usage')) conversion.discard(['stream_options']);
}

function convertWebSearch(conversion: Conversion): void {
  const path = ['web_search_options'];
  if (!asObject(conversion.at(path))) return conversion.discard(path);
  const location = [...path, 'user_location', 'approximate'];
  if (conversion.at(location)) conversion.unwrap(location);
  const tool = ['tools', asArray(conversion.body.tools).length];
  conversion.edit(set([...path, 'type'], 'web_search'), insert(tool, null), move(path, tool));
  conversion.note('web_search_options became a web_search tool. The model now decides whether to search.');
}

function convertExtras(conversion: Conversion): void {
  const { optionsField, isUnknown } = conversion.provider;
  const fields = chatOnlyExtras(conversion).filter((field) => field !== 'thinking' && field !== 'reasoning');
  if (optionsField) for (const field of fields) conversion.move([field], [optionsField, field]);
  // Lint warns of these wherever it knows the provider.
  if (isUnknown && fields.length > 0)
    conversion.note(`Kept ${fields.join(', ')}, which the server may read only in chat.`);
}
