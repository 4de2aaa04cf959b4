import { testRule } from '../../rule-tester';
import { closed, responsesWith, STRING, withFormat } from '../requests';

const unmarked = (schema) => responsesWith({ text: { format: { type: 'json_schema', name: 'tides', schema } } });
const loose = { type: 'object', properties: { port: STRING } };

testRule('implicit-strict', {
  defaults: { kind: 'responses' },
  clean: {
    'a schema that is fit to be strict': unmarked(closed({ port: STRING })),
    'a loose schema that says so': withFormat(loose, false),
    'another provider': { provider: 'deepseek', body: unmarked(loose) },
  },
  flagged: {
    'a loose schema, once for its two faults': {
      body: unmarked(loose),
      at: '/text/format/schema/additionalProperties',
      underlines: '"schema"',
      message:
        'In a strict schema, every object needs "additionalProperties": false. Responses may treat this format as strict, so fix that or set "strict" to false.',
      suggestions: {
        'Set "text.format.strict" to false': withFormat(loose, false),
        'Set "text.format.strict" to true': withFormat(loose, true),
      },
    },
  },
});
