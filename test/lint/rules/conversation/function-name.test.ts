import { testRule } from '../../rule-tester';
import {
  callItem,
  chat,
  chatTool,
  chatWith,
  closed,
  flatTool,
  outputItem,
  responses,
  responsesWith,
  toolCall,
  toolMessage,
} from '../requests';

const declaring = (name) => chatWith({ tools: [chatTool({ name })] });
const everywhere = (name) => ({
  ...chat({ role: 'assistant', tool_calls: [toolCall('a', name)] }, toolMessage('a')),
  tools: [chatTool({ name })],
  tool_choice: { type: 'function', function: { name } },
});
const formatted = (name) => responsesWith({ text: { format: { type: 'json_schema', name, schema: closed({}) } } });
const older = (name) =>
  chat({ role: 'assistant', function_call: { name, arguments: '{}' } }, { role: 'function', name, content: 'High' });
const at = '/tools/0/function/name';
const long = 'f'.repeat(65);

testRule('function-name', {
  clean: {
    'a plain name': declaring('get_tide-2'),
    '65 characters on DeepSeek': { provider: 'deepseek', body: declaring(long) },
    '65 characters in Responses': { kind: 'responses', body: responsesWith({ tools: [flatTool({ name: long })] }) },
  },
  flagged: {
    'a dot, once for all its uses': {
      body: everywhere('sea.tide'),
      at,
      underlines: '"sea.tide"',
      message: /cannot contain "\."/,
      suggestions: { 'Rename to "sea_tide"': everywhere('sea_tide') },
    },
    '65 characters in chat': {
      body: declaring(long),
      at,
      underlines: /^"fffffffffffffffffffffff/,
      message: /limit is 64/,
      suggestions: { [`Rename to "${long.slice(1)}"`]: declaring(long.slice(1)) },
    },
    'another script, on an unknown server': {
      provider: 'generic',
      body: declaring('潮'),
      at,
      underlines: '"潮"',
      severity: 'warning',
      message: /cannot contain "潮"/,
    },
    'an empty name in a call': {
      kind: 'responses',
      body: responses({ ...callItem('a'), name: '' }, outputItem('a')),
      at: '/input/0/name',
      underlines: '""',
      message: /empty/,
    },
    "a format's name": {
      kind: 'responses',
      body: formatted('Tide table'),
      at: '/text/format/name',
      underlines: '"Tide table"',
      message: /" "/,
      suggestions: { 'Rename to "Tide_table"': formatted('Tide_table') },
    },
    'a reserved name': {
      body: declaring('python'),
      at,
      underlines: '"python"',
      severity: 'warning',
      message: 'OpenAI may refuse "name": "python". Some models have a tool of that name.',
    },
    'an older call and its result, once': {
      body: older('a.b'),
      at: '/messages/0/function_call/name',
      underlines: '"a.b"',
      message: /"\."/,
      suggestions: { 'Rename to "a_b"': older('a_b') },
    },
  },
});
