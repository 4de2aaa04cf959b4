import { set } from '../../../request/edit';
import type { Rule } from '../../rule';
import { toolsOf } from './tools';

export const mixedStrict: Rule = {
  id: 'mixed-strict',
  severity: 'warning',
  summary: "DeepSeek's strict mode needs every function to be strict.",
  kinds: ['chat'],
  providers: ['deepseek'],
  *check(request) {
    const functions = toolsOf(request).filter(({ type }) => type === 'function');
    const loose = functions.filter(({ definition }) => definition.strict !== true);
    if (!loose[0] || loose.length === functions.length) return;
    const places = loose.map(({ definitionPath }) => [...definitionPath, 'strict']);
    yield {
      path: places[0]!,
      message: 'DeepSeek promises strict arguments only when every function is strict, and this one is not.',
      suggestions: [{ title: 'Make every function strict', edits: places.map((at) => set(at, true)) }],
    };
  },
};
