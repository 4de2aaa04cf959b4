import { asArray, asString, isObject, valueAt } from '../../../request/json';
import type { Rule } from '../../rule';
import { sinceUserSpoke, turnsOf } from './turns';

const SIGNATURE = ['extra_content', 'google', 'thought_signature'];

export const missingThoughtSignature: Rule = {
  id: 'missing-thought-signature',
  severity: 'error',
  summary: 'Gemini needs the thought signature of a replayed tool call.',
  kinds: ['chat'],
  providers: ['gemini'],
  *check(request) {
    const generation = /gemini-(\d+)/.exec(asString(request.body.model) ?? '')?.[1];
    if (generation !== undefined && Number(generation) < 3) return;

    // Only the steps since the user last spoke are checked, and of parallel calls only the first is signed.
    for (const { item, path } of sinceUserSpoke(turnsOf(request))) {
      const [first] = asArray(item.tool_calls);
      if (!isObject(first) || valueAt(first, SIGNATURE)) continue;
      yield {
        path: [...path, 'tool_calls', 0],
        message: `Gemini needs this call's "${SIGNATURE.join('.')}" back, as its reply gave it.`,
        severity: generation === undefined ? 'warning' : 'error',
      };
    }
  },
};
