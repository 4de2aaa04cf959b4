import { testRule } from '../../rule-tester';
import { closed, flatTool, looseProperty, PORT, responsesWith, strictProperty, STRING } from '../requests';

const strictly = (pattern) => strictProperty({ ...STRING, pattern });
const loosely = (pattern) => looseProperty({ ...STRING, pattern });
const inResponses = (pattern) =>
  responsesWith({ tools: [flatTool({ parameters: closed({ port: { ...STRING, pattern } }) })] });

testRule('schema-pattern', {
  defaults: { at: `${PORT}/pattern`, suggestions: { 'Remove the pattern': strictProperty(STRING) } },
  clean: {
    'signs that only look like a lookahead': strictly('^\\(?=[(?!]\\\\1$'),
    "other engines' extensions": loosely('(?i)^(?P<code>[a-z]++)(?s:.)(?>x)$'),
    'a lookahead in a loose schema': loosely('^(?!-)'),
    'a range of emoji': strictly('^[\u{1F600}-\u{1F64F}]+$'),
    'ranges of code points, where no refusal is known': {
      provider: 'vllm',
      body: loosely('[\\u{1F600}-\\u{1F64F}\\x{4e00}-\\x{9fa5}]'),
    },
  },
  flagged: {
    'a range of code points': {
      body: strictly('[\\u{41}-\\u{5A}]'),
      severity: 'warning',
      message: 'OpenAI may refuse \\u{...} in a pattern.',
      underlines: /^"\[/,
    },
    'a range of code points that is out of order': {
      body: strictly('[\\x{5A}-\\x{41}]'),
      message: /out of order/,
      underlines: /^"\[/,
    },
    'an open group': {
      body: strictly('(a'),
      message: 'This is not a regular expression: unterminated group.',
      underlines: '"(a"',
    },
    'a lookbehind': { body: strictly('(?<!-)a'), message: /lookahead or a lookbehind/, underlines: '"(?<!-)a"' },
    'a backreference': {
      body: strictly('(a)\\1'),
      severity: 'warning',
      message: /backreference/,
      underlines: '"(a)\\\\1"',
    },
    'a Unicode property': {
      body: strictly('^\\p{L}+$'),
      severity: 'warning',
      message: 'OpenAI may refuse \\p{...} in a pattern.',
      underlines: '"^\\\\p{L}+$"',
    },
    'a lookahead that Responses may make strict': {
      kind: 'responses',
      body: inResponses('^(?!-)'),
      at: '/tools/0/parameters/properties/port/pattern',
      underlines: '"^(?!-)"',
      severity: 'warning',
      message: /if it can/,
      suggestions: { 'Remove the pattern': inResponses(undefined) },
    },
  },
});
