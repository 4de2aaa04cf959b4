// Cheap tests of a text that has not been parsed, or cannot be.

/** Finds a key with one of these names, in JSON or in YAML. */
const key = (names: string): RegExp => new RegExp(`(?:["']|^[\\t -]*|[{,] ?)(?:${names})["']?[\\t ]*:`, 'm');

/** Finds a key in JSON, or in JSON within a string, unless its value starts as `but` does. Python prints single quotes. */
const member = (names: string, but = /(?!)/): RegExp =>
  new RegExp(`["'](?:${names})\\\\?["']\\s*:(?!\\s*(?:${but.source}))`);

// Schemas, translations and tables of models use the same names as requests, but mostly for other sorts of value.
const LIST_OF_ITEMS = member('messages|input|contents', /["\d]|\{\s*["}]|\[\s*["\d\]]/);
const MODEL = member('model', /\d|\{\s*["}]/);
const CONTENT = member('messages|input|prompt|instructions|previous_response_id');
const OF_CALLS = [member('request', /["\d]/), member('scope', /[[{\d]/), member('RequestUri|custom_id')];
const SAVED_PROMPT = /["']pmpt_/;
const ENOUGH_ALONE = new RegExp([LIST_OF_ITEMS, ...OF_CALLS, SAVED_PROMPT].map(({ source }) => source).join('|'));

const OUTERMOST_KEY = /^\w/m;
/** A call, a list or a mapping in braces, as the outermost value. */
const OUTERMOST_CALLS = /^\uFEFF?(?:["']?request\b|-\s|[[{])/m;
const LIST_OF_CALLS = /(?:interactions|entries|mappings)["']?[\t ]*:/i;
const CASSETTE = key('(?:http_)?interactions');
const REQUEST = key('request');
const CALL = key('request|RequestUri|scope|custom_id');
const POST = /method["']?\s*:\s*["']?post\b/i;
const OUR_URL = /\/(?:completions|responses|v1\/messages)\b/;

export const startsAsJson = (text: string): boolean => /^\s*[[{/]/.test(text);

/** False spares parsing JSON. */
export const mayHoldRequest = (json: string): boolean =>
  ENOUGH_ALONE.test(json) || (MODEL.test(json) && CONTENT.test(json));

/** False spares parsing YAML, such as the description of an API, where "request" is a key deep within. */
export const mayBeCassette = (yaml: string): boolean =>
  /(?<![\w/-])request["']?[\t ]*:/.test(yaml) &&
  (!OUTERMOST_KEY.test(yaml) || OUTERMOST_CALLS.test(yaml) || LIST_OF_CALLS.test(yaml));

/** Whether a text that cannot be read is a recording or a Batch file, surely enough to call that an error. */
export const seemsSource = (text: string): boolean =>
  (CASSETTE.test(text) && REQUEST.test(text)) ||
  (CALL.test(text) && POST.test(text) && OUR_URL.test(text)) ||
  // The results of a batch have these two keys as well.
  (text.includes('"custom_id"') && text.includes('"body"') && !text.includes('"response"'));

/** Whether a text that cannot be read has what a bare body has. */
export const seemsBody = (text: string): boolean =>
  startsAsJson(text) &&
  ((text.includes('"messages"') && text.includes('"role"')) || (text.includes('"model"') && mayHoldRequest(text)));
