import { isStub, placeToType } from '../../../kinds/result-stub';
import type { Rule } from '../../rule';

export const unfilledToolResult: Rule = {
  id: 'unfilled-tool-result',
  severity: 'warning',
  summary: "A tool's result should not still be the text that Continue wrote in its place.",
  on: ['items'],
  neverDuplicate: true,
  *check({ items }) {
    for (const { item, path } of items) {
      if (!isStub(item)) continue;
      const message = "The model would read this TODO as the tool's result. Replace it with the real result.";
      yield { path: [...path, ...placeToType(item)], message };
    }
  },
};
