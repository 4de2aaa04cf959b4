import { asArray, asObject, asString, isObject, objectsIn, type Json, type JsonObject } from '../../json';
import { COMPATIBLE_KINDS, kindOf, KINDS, type Kind } from '../kind';
import { isAlsoChat, namesClaude, showsMessages } from '../messages/signs';
import { APIS } from '../registry';

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** Fields of saved replies, and of the requests of other APIs. */
const FOREIGN_FIELDS = words(
  [
    'object choices output candidates created created_at response', // Replies
    'anthropic_version anthropic_beta max_tokens_to_sample', // Bedrock's and Vertex's wrappers, and Anthropic's first API
    'contents generationConfig generation_config systemInstruction system_instruction', // Gemini
    'modelId inferenceConfig toolConfig', // Bedrock
    'options keep_alive', // Ollama
    'encoding_format dimensions input_type', // Embeddings
    'voice size quality', // Speech and images
  ].join(' '),
);

/** Fields that make sense only where a model writes text. */
const GENERATION_FIELDS = words(`
  max_tokens max_completion_tokens max_output_tokens temperature top_p frequency_penalty presence_penalty stop logprobs
  logit_bias best_of reasoning reasoning_effort instructions tools tool_choice store previous_response_id`);

/** What a request may hold without any sign that it is something else. */
const PLAIN_FIELDS = words('$schema model input prompt stream stream_options n seed user metadata text service_tier');

const NOT_A_TEXT_MODEL = /embed|moderation|rerank|dall-e|image|sora|minilm|\b(?:tts|bge|gte|e5|voyage)\b/i;

/** The kind of request that a value already is. Undefined for a reply, another API's request, or any other JSON. */
export function shapeOf(body: Json | undefined): Kind | undefined {
  if (!isObject(body)) return undefined;
  const fields = Object.keys(body);
  const model = asString(body.model);
  const generates = fields.some((field) => GENERATION_FIELDS.has(field));
  if ((model === undefined && !generates && !isSavedPrompt(body.prompt)) || isForeign(body)) return undefined;

  const isForText = body.messages === undefined && (generates || !NOT_A_TEXT_MODEL.test(model ?? ''));
  // Many a config file has a string under "input" or "prompt".
  const takesText = isForText && model !== undefined && (generates || fields.every((field) => PLAIN_FIELDS.has(field)));
  const kinds = showsMessages(body) ? KINDS.filter((kind) => !COMPATIBLE_KINDS.includes(kind)) : COMPATIBLE_KINDS;
  return kinds.find((kind) => SHAPES[kind](body, { isForText, takesText }));
}

const SHAPES: Record<Kind, (body: JsonObject, signs: { isForText: boolean; takesText: boolean }) => boolean> = {
  chat: ({ messages, input, prompt }) => input === undefined && prompt === undefined && isListOf(messages, isMessage),
  completion: ({ input, prompt }, { takesText }) =>
    takesText && input === undefined && prompt !== undefined && isPrompt(prompt),
  responses: ({ input, prompt, instructions, previous_response_id: previous }, { isForText, takesText }) =>
    (isForText && (isItemList(input) || isSavedPrompt(prompt))) ||
    (takesText && prompt === undefined && typeof (input ?? instructions ?? previous) === 'string'),
  // Without a limit it is a transcript, or a request to count tokens.
  messages: ({ model, messages, max_tokens: limit }) => model != null && limit != null && isListOf(messages, isMessage),
};

/** The kind of a body that nothing else speaks for. Of two that fit, Claude's requests are Messages. */
export function bareKindOf(body: JsonObject | undefined): Kind | undefined {
  return body && namesClaude(body) && fitsKind(body, 'messages') ? 'messages' : shapeOf(body);
}

/** Whether a body has the shape of a kind, and perhaps that of another too. */
export function fitsKind(body: Json | undefined, kind: Kind): boolean {
  const shape = shapeOf(body);
  return shape === kind || (shape === 'chat' && kind === 'messages' && isAlsoChat(body as JsonObject));
}

/**
 * Why a file must not be rewritten, if so. A flag or a route claims its kind for every file that it happens to match,
 * so the body has to agree.
 */
export function whyNotRewritable(path: string, kind: Kind, body: Json | undefined): string | undefined {
  if (fitsKind(body, kind)) return undefined;
  const shape = shapeOf(body);
  const { mayBeRequest } = APIS[kind];
  if (kindOf(path) === kind && (mayBeRequest?.(body ?? {}, true) ?? true)) {
    // A suffix that other programs use too says little. A program may send this file as the kind of its shape.
    const isOther = mayBeRequest && shape && !namesClaude(body as JsonObject);
    return isOther ? `It looks like a ${shape} request. If it is one, end its name in .${shape}.json.` : undefined;
  }
  return shape
    ? `It looks like a ${shape} request, not a ${kind} request.`
    : `It does not look like a ${kind} request. If it is one, end its name in .${kind}.json.`;
}

/** Whether a value is a request of an API that llmreq does not check, such as a vendor's own or embeddings. */
export function isOtherApis(body: JsonObject | undefined): boolean {
  if (!body || ['object', 'choices', 'output', 'candidates'].some((field) => field in body)) return false;
  const { messages, contents, input, prompt } = body;
  const model = asString(body.model);
  if (isListOf(contents, (item) => Array.isArray(item.parts))) return true;
  if (isListOf(messages, isMessage)) return !shapeOf(body) && (isForeign(body) || showsMessages(body));
  return (
    model !== undefined &&
    (input ?? prompt) !== undefined &&
    !shapeOf(body) &&
    (isForeign(body) || showsMessages(body) || NOT_A_TEXT_MODEL.test(model))
  );
}

function isForeign(body: JsonObject): boolean {
  return (
    Object.keys(body).some((field) => FOREIGN_FIELDS.has(field)) ||
    // In a request to OpenRouter, "usage" holds a switch. In a reply it holds counts.
    Object.values(asObject(body.usage) ?? {}).some((value) => typeof value === 'number') ||
    objectsIn(body.tools).some(([, tool]) => 'functionDeclarations' in tool)
  );
}

const isListOf = (list: Json | undefined, test: (item: JsonObject) => boolean): boolean =>
  asArray(list).length > 0 && asArray(list).every((item) => isObject(item) && test(item));

const isMessage = ({ role, parts }: JsonObject): boolean => typeof role === 'string' && parts === undefined;

const isItem = (item: JsonObject): boolean =>
  isMessage(item) || /^(?:reasoning|compaction|item_reference)$|_call|^mcp_|_output$/.test(asString(item.type) ?? '');

/** New types of item keep coming, so one that is known vouches for the others. */
const isItemList = (input: Json | undefined): boolean =>
  isListOf(input, (item) => isItem(item) || typeof item.type === 'string') &&
  objectsIn(input).some(([, item]) => isItem(item));

const isSavedPrompt = (prompt: Json | undefined): boolean => /^pmpt_/.test(asString(asObject(prompt)?.id) ?? '');

/** Text or token ids, alone or in a batch. */
const isPrompt = (prompt: Json): boolean =>
  typeof prompt === 'string' || (Array.isArray(prompt) && !prompt.some(isObject));
