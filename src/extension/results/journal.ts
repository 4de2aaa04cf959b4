import type { JsonObject } from '../../json/value';
import type { Kind } from '../../kinds/kind';
import type { RunResult, Update } from '../../run/types';
import { mergeUpdates, type Trace } from './trace';

const INTERRUPTED = 'The editor was closed or reloaded during this run. This is what had arrived.';

/** The first record of a journal: what each run asked. */
export type Opening = Pick<Trace, 'request' | 'provider' | 'place'>[];

/** What has just come for one run. */
export interface Progress {
  updates?: Update[];
  raw?: string;
  result?: RunResult;
}

/** Each later record. `at` is in milliseconds since the epoch. */
export type ProgressRecord = Progress & { run: number; at: number };

/** The runs that a journal tells of. One that never ended counts as stopped where its records end. */
export function replay(opening: Opening, records: ProgressRecord[], startedAt: number): Trace[] {
  return opening.map((asked, index) => {
    const own = records.filter(({ run }) => run === index);
    const updates = mergeUpdates(own.flatMap((record) => record.updates ?? []));
    const result = own.find((record) => record.result)?.result ?? {
      outcome: 'cancelled',
      reply: replyOf(asked.request.kind, updates),
      warnings: [INTERRUPTED, ...updates.flatMap(leftOnServer)],
      finishReasons: [],
      startedAt,
      totalMs: (own.at(-1)?.at ?? startedAt) - startedAt,
    };
    return { ...asked, updates, raw: own.flatMap(({ raw }) => raw ?? []), result };
  });
}

function leftOnServer(update: Update): string[] {
  if (update.type !== 'progress' || update.status === 'cancelled') return [];
  return [`The server may have gone on with the background response ${update.id}.`];
}

/** The text that arrived, in the API's own shape. It is all that Continue takes from a stopped run. */
function replyOf(kind: Kind, updates: Update[]): JsonObject | undefined {
  const said = updates.flatMap((update) => (update.type === 'text' || update.type === 'refusal' ? update : []));
  if (said.length === 0) return undefined;
  if (kind === 'responses') {
    const parts = said.map(({ type, text }) =>
      type === 'text' ? { type: 'output_text', text } : { type, refusal: text },
    );
    return { output: parts.map((part) => ({ type: 'message', role: 'assistant', content: [part] })) };
  }
  const choices = [...new Set(said.map(({ choice }) => choice))]
    .sort((a, b) => a - b)
    .map((index) => {
      const textOf = (wanted: string) => said.find(({ type, choice }) => type === wanted && choice === index)?.text;
      if (kind === 'completion') return { index, text: textOf('text') };
      return { index, message: { role: 'assistant', content: textOf('text') ?? null, refusal: textOf('refusal') } };
    });
  return { choices };
}
