import { asArray, type Json, type Path } from '../../../request/json';
import { grouped } from '../../../request/wording';
import type { Report, Request } from '../../rule';
import { codePoints, errorAt, isOpenAi } from '../support';
import { partsOf } from '../conversation/parts';
import { turnsOf } from '../conversation/turns';

const MOST_CHARACTERS = 10_485_760;
const MOST_CALLS = 128;

/** OpenAI's limits inside the conversation. */
export function* oversizedMessages(request: Request): Iterable<Report> {
  const { kind, parsed, provider } = request;
  if (!isOpenAi(provider)) return;
  for (const { item, path } of kind === 'chat' ? turnsOf(request) : []) {
    const { length } = asArray(item.tool_calls);
    if (length <= MOST_CALLS) continue;
    const message = `${provider.name} is reported to take at most ${MOST_CALLS} calls in a message, and this has ${length}.`;
    yield { path: [...path, 'tool_calls'], message, severity: 'warning' };
  }

  if (parsed.text.length <= MOST_CHARACTERS) return;
  for (const [text, path] of textsOf(request)) {
    if (typeof text !== 'string' || text.length <= MOST_CHARACTERS || codePoints(text) <= MOST_CHARACTERS) continue;
    const message = `${provider.name} takes at most ${grouped(MOST_CHARACTERS)} characters in one text.`;
    yield { path, message, severity: errorAt(['openai'], provider) };
  }
}

function* textsOf(request: Request): Iterable<[text: Json | undefined, path: Path]> {
  for (const { item, path } of turnsOf(request)) {
    for (const key of ['content', 'output']) yield [item[key], [...path, key]];
  }
  for (const { part, path } of partsOf(request)) yield [part.text, [...path, 'text']];
}
