import { sinceUserSpoke } from '../../../kinds/api';
import { asArray, isObject, valueAt } from '../../../json/value';
import type { Rule } from '../../rule';

const SIGNATURE = ['extra_content', 'google', 'thought_signature'];

export const missingThoughtSignature: Rule = {
  id: 'missing-thought-signature',
  severity: 'error',
  summary: 'Gemini needs the thought signature of a replayed tool call.',
  kinds: ['chat'],
  *check(request) {
    // Only the steps since the user last spoke are checked, and of parallel calls only the first is signed.
    for (const { item, path } of sinceUserSpoke(request.items)) {
      const [first] = asArray(item.tool_calls);
      if (!isObject(first) || valueAt(first, SIGNATURE)) continue;
      yield {
        path: [...path, 'tool_calls', 0],
        message: `${request.provider.name} needs this call's "${SIGNATURE.join('.')}" back, as its reply gave it.`,
      };
    }
  },
};
