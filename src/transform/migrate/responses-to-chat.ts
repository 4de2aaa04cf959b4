import { INCLUDE_LOGPROBS } from '../../kinds/responses';
import { set } from '../../json/edit';
import { asArray, asObject } from '../../json/value';
import { refuse, type Conversion } from './conversion';
import { chatLimitField, NOT_IN_CHAT } from './fields';
import { inputToMessages } from './input-to-messages';
import { qualifiesAsStrict } from './strictness';
import { nestTools } from './tools';

const ON_THE_SERVER = ['previous_response_id', 'conversation', 'prompt'];

const NO_COUNTERPART = [
  'access_programs',
  'background',
  'background_options',
  'context_management',
  'image',
  'max_tool_calls',
  'storage_routing',
  'truncation',
];

export function responsesToChat(conversion: Conversion): void {
  const { body, provider } = conversion;
  for (const field of ON_THE_SERVER) {
    if (body[field] != null) refuse([field], 'stands for text kept on the server, which chat cannot refer to');
    conversion.discard([field]);
  }
  for (const field of NO_COUNTERPART) conversion.drop([field], NOT_IN_CHAT);
  for (const key of ['prewarm', 'comparison_response_id']) conversion.drop(['prompt_cache_options', key], NOT_IN_CHAT);

  inputToMessages(conversion);
  nestTools(conversion);
  conversion.rename(['max_output_tokens'], chatLimitField(conversion));
  nestSchema(conversion);
  spread(conversion, 'text', { format: 'response_format', verbosity: 'verbosity' });
  spread(conversion, 'reasoning', { effort: 'reasoning_effort' });
  convertInclude(conversion);
  convertStore(conversion);

  if (provider.optionsField && asObject(body[provider.optionsField])) conversion.unwrap([provider.optionsField]);
  // Responses reports usage unasked.
  if (body.stream === true && provider.takesIncludeUsage) {
    conversion.edit(set(['stream_options', 'include_usage'], true, 'stream'));
  }
}

function nestSchema(conversion: Conversion): void {
  const path = ['text', 'format'];
  const format = asObject(conversion.at(path));
  if (format?.type !== 'json_schema') return;
  conversion.wrap(path, 'json_schema', ['name', 'description', 'schema', 'strict']);
  if (format.strict != null) return;
  if (qualifiesAsStrict(conversion.provider, format.schema)) {
    conversion.edit(set([...path, 'json_schema', 'strict'], true));
    conversion.note('Set strict to true on the output format, as Responses is reported to do by default.');
  } else {
    conversion.note('The output format is not strict in chat. Responses may have made it so.');
  }
}

/** Makes top-level fields of an object's members, and drops those that chat has no name for. */
function spread(conversion: Conversion, field: string, chatNames: Record<string, string>): void {
  const value = conversion.body[field];
  if (value != null && !asObject(value)) refuse([field], 'is not an object');
  for (const key of Object.keys(value ?? {}).reverse()) {
    if (Object.hasOwn(chatNames, key)) conversion.moveIfSet([field, key], [chatNames[key]!], field);
    else conversion.drop([field, key], NOT_IN_CHAT);
  }
  conversion.discard([field]);
}

function convertInclude(conversion: Conversion): void {
  const include = asArray(conversion.body.include);
  if (include.includes(INCLUDE_LOGPROBS)) conversion.edit(set(['logprobs'], true, 'include'));
  else conversion.drop(['top_logprobs'], 'the request did not ask for log probabilities');
  conversion.discard(['include']);
  const others = include.filter((item) => item !== INCLUDE_LOGPROBS).map((item) => JSON.stringify(item));
  if (others.length > 0) conversion.note(`Dropped ${others.join(', ')} from include: ${NOT_IN_CHAT}.`);
}

function convertStore(conversion: Conversion): void {
  const { body, provider } = conversion;
  if (body.store === false) conversion.drop(['metadata'], 'chat takes it only when store is true');
  if (body.store != null) return;
  if (provider.storesResponses) {
    conversion.edit(set(['store'], true));
    conversion.note('Set store to true: Responses keeps each reply on the server by default, and chat may not.');
  } else if (provider.isUnknown) {
    conversion.note('If this server kept replies to Responses by default, set store to true to keep those to chat.');
  }
}
