import { insert, set, type Edit } from '../../../request/edit';
import { asArray, isObject, valueAt, type Json } from '../../../request/json';
import { formatPath, INPUT_FIELD } from '../../places';
import type { Rule } from '../../rule';
import { errorAt, heeds, VALIDATORS } from '../support';

const SENTENCE = 'Answer in JSON.';

export const jsonModeWord: Rule = {
  id: 'json-mode-word',
  severity: 'error',
  summary: 'JSON mode needs the word "JSON" in the prompt.',
  kinds: ['chat', 'responses'],
  *check(request) {
    const { kind, body, provider } = request;
    const chat = kind === 'chat';
    const path = [...formatPath(kind), 'type'];
    if (valueAt(body, path) !== 'json_object' || !VALIDATORS.includes(provider.id)) return;

    const field = INPUT_FIELD[kind];
    const turns = body[field];
    if (!(typeof turns === 'string' || asArray(turns).length > 0) || mentionsJson(turns)) return;
    // The word may be in what the server has stored.
    if (['previous_response_id', 'conversation', 'prompt'].some((stored) => heeds(request, stored))) return;
    const inInstructions = !chat && mentionsJson(body.instructions);
    if (inInstructions && provider.id === 'deepseek') return;

    const edit: Edit =
      typeof turns === 'string'
        ? set([field], `${turns}\n\n${SENTENCE}`)
        : insert([field, 0], { role: 'system', content: SENTENCE });
    yield {
      path,
      severity: chat ? errorAt(['openai', 'deepseek'], request.provider) : errorAt(['openai'], request.provider),
      message: `JSON mode needs the word "JSON" somewhere in "${field}"${inInstructions ? '; "instructions" is not searched' : ''}.`,
      suggestions: [{ title: `Add "${SENTENCE}"`, edits: [edit] }],
    };
  },
};

function mentionsJson(value: Json | undefined): boolean {
  if (typeof value === 'string') return /json/i.test(value);
  return (isObject(value) ? [value.content, value.text, value.output] : asArray(value)).some(mentionsJson);
}
