import { modelIdOf } from '../../workspace/request-file';
import { maskKeys } from '../../text/secrets';
import type { RunResult, ShownRequest } from '../../run/types';
import type { Plan } from './prepare-run';

const MAX_ERRORS = 5;

/** What stands for a request that was not sent. It has no URL. */
export function unsentRequest({ file }: Plan): ShownRequest {
  const id = modelIdOf(file);
  const model = id && maskKeys(id);
  return { kind: file.kind, model, url: '', headers: {}, body: '{}', urlSource: '', keySource: undefined };
}

export const wasSent = ({ url }: ShownRequest): boolean => url !== '';

/** A failure that says why. */
export function unsentResult({ errors, refusal }: Plan): RunResult {
  const listed = errors.slice(0, MAX_ERRORS).map(({ message, rule }) => `${message} (${rule})`);
  if (errors.length > MAX_ERRORS) listed.push(`And ${errors.length - MAX_ERRORS} more.`);
  const cause = refusal ? 'Not sent.' : `Not sent: lint found ${errors.length > 1 ? 'errors' : 'an error'}.`;
  const failure = { cause, advice: maskKeys(refusal?.message ?? listed.join(' ')), url: '' };
  return { outcome: 'failed', failure, warnings: [], finishReasons: [], startedAt: Date.now(), totalMs: 0 };
}
