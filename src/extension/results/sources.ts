import { grouped } from '../../text/wording';
import { answersOf } from '../../run/answers';
import { parseJson, withExactNumbers } from '../../run/json';
import { indentJson } from '../../webview/indent';
import type { Excerpt, Source } from '../../webview/protocol';
import { wasSent } from '../running/unsent';
import { MAX_RAW_CHARACTERS } from './history';
import type { Trace } from './trace';

const MAX_EXCERPT_CHARACTERS = 100_000;
const NOT_SENT = 'This request was not sent.';

/** The whole text behind one of the panel's tabs. */
export function sourceText({ request, result, raw }: Trace, source: Source): string {
  if (source === 'request') return wasSent(request) ? request.body : '';
  if (source === 'events') return raw.join('');
  return result?.reply ? withExactNumbers(JSON.stringify(result.reply, null, 2), result.exactNumbers) : '';
}

export function excerptOf(trace: Trace, source: Source): Excerpt {
  if (!wasSent(trace.request)) return { text: '', note: NOT_SENT };
  const whole = sourceText(trace, source);
  const notes = [
    source === 'request' && originsOf(trace),
    !whole && (trace.result ? 'Nothing arrived.' : source === 'reply' ? 'The run has not ended.' : 'Nothing yet.'),
    whole.length > MAX_EXCERPT_CHARACTERS &&
      `These are the first ${grouped(MAX_EXCERPT_CHARACTERS)} of ${grouped(whole.length)} characters. Open in editor shows the rest.`,
    source === 'events' &&
      trace.rawCut &&
      `History keeps the first ${grouped(MAX_RAW_CHARACTERS)} characters of events.`,
  ];
  return {
    head: source === 'request' ? headOf(trace) : undefined,
    text: whole.slice(0, MAX_EXCERPT_CHARACTERS),
    note: notes.filter(Boolean).join(' '),
  };
}

/** A request laid out so that a diff shows what changed in it, and not how the file was formatted. */
export function requestForDiff(trace: Trace): string {
  if (!wasSent(trace.request)) return `// ${NOT_SENT}\n`;
  return `${headOf(trace).replace(/^/gm, '// ')}\n${indentJson(trace.request.body.trim())}\n`;
}

export function answerForDiff({ request, result }: Trace): string {
  const answers = answersOf(request.kind, result?.reply);
  const parts = answers.flatMap(({ choice, text, refusal, calls }) => [
    answers.length > 1 && `[choice ${choice + 1}]`,
    parseJson(text) === undefined ? text : indentJson(text),
    refusal && `[refusal] ${refusal}`,
    ...calls.map((call) => `[tool call] ${call.name} ${indentJson(call.arguments)}`),
  ]);
  const failure = result?.failure && `[failed] ${result.failure.cause}`;
  return `${[failure, ...parts, result?.outcome === 'cancelled' && '[stopped]'].filter(Boolean).join('\n\n')}\n`;
}

function headOf({ request: { url, headers } }: Trace): string {
  return [`POST ${url}`, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`)].join('\n');
}

function originsOf({ request: { urlSource, keySource } }: Trace): string {
  return `The URL is from ${urlSource}. ${keySource ? `The key is from ${keySource}.` : 'No key was sent.'}`;
}
