import { testRule } from '../../rule-tester';
import {
  assistant,
  calling,
  callItem,
  chat,
  chatTool,
  flatTool,
  outputItem,
  responses,
  toolMessage,
  user,
} from '../requests';

const withTools = (...messages) => ({ ...chat(user, ...messages), tools: [chatTool()] });
const bare = withTools(calling('a'), toolMessage('a'));
const repaired = withTools({ ...calling('a'), reasoning_content: '' }, toolMessage('a'));

testRule('reasoning-content', {
  defaults: { provider: 'deepseek' },
  clean: {
    'an empty string': repaired,
    'thinking turned off': { ...bare, thinking: { type: 'disabled' } },
    'effort none': { ...bare, reasoning_effort: 'none' },
    'no tools': chat(user, assistant, user),
    'another provider': { provider: 'openai', body: bare },
  },
  flagged: {
    'a turn that calls tools': {
      body: bare,
      at: '/messages/1/reasoning_content',
      underlines: '{',
      message: /needs the "reasoning_content"/,
      fixed: repaired,
    },
    'a plain answer': {
      body: withTools(assistant, user),
      at: '/messages/1/reasoning_content',
      underlines: '{',
      severity: 'warning',
      message: /needs/,
      fixed: withTools({ ...assistant, reasoning_content: '' }, user),
    },
    'reasoning that goes unread': {
      body: chat(user, { ...assistant, reasoning_content: 'Hm.' }, user),
      at: '/messages/1/reasoning_content',
      underlines: '"reasoning_content"',
      severity: 'hint',
      message: /only in a request that has tools/,
    },
    'a call without its reasoning in Responses': {
      kind: 'responses',
      body: { ...responses(user, callItem('a'), outputItem('a')), tools: [flatTool()] },
      at: '/input/1/type',
      underlines: '"function_call"',
      severity: 'warning',
      message: /"reasoning" item/,
    },
  },
});
