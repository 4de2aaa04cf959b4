// Cheap tests of a text that has not been parsed, or cannot be.

/** Finds a key with one of these names, in JSON or in YAML. */
const key = (names: string): RegExp => new RegExp(`(?:["']|^[\\t -]*|[{,] ?)(?:${names})["']?[\\t ]*:`, 'm');

/** Every body and every recording in JSON has one of these. Python prints them in single quotes. */
const SIGN_OF_REQUESTS =
  /["'](?:messages|input|prompt|instructions|previous_response_id|contents|request|RequestUri|scope|custom_id)\\?["']\s*:/;
const CASSETTE = key('(?:http_)?interactions');
const REQUEST = key('request');
/** In a file that is one call, or nothing but a list of them. */
const OUTER_REQUEST = /(?:^\uFEFF?[ -]{0,4}|- |[{,]\s{0,99})["']?request["']?[\t ]*:/m;
const LIST_OF_CALLS = /(?:interactions|entries|mappings)["']?[\t ]*:/i;
const CALL = key('request|RequestUri|scope|custom_id');
const POST = /method["']?\s*:\s*["']?post\b/i;
const OUR_URL = /\/(?:completions|responses|v1\/messages)\b/;

export const startsAsJson = (text: string): boolean => /^\s*[[{/]/.test(text);

/** False spares parsing JSON. */
export const mayHoldRequest = (json: string): boolean => SIGN_OF_REQUESTS.test(json);

/** False spares parsing YAML, such as the description of an API, where "request" is a key deep within. */
export const mayBeCassette = (yaml: string): boolean =>
  /(?<![\w/-])request["']?[\t ]*:/.test(yaml) && (OUTER_REQUEST.test(yaml) || LIST_OF_CALLS.test(yaml));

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
