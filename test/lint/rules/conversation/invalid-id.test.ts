import { testRule } from '../../rule-tester';
import {
  assistant,
  calling,
  callItem,
  chat,
  outputItem,
  reasoningItem,
  responses,
  toolMessage,
  user,
} from '../requests';

const pair = (id, more = {}) => responses({ ...callItem(id), ...more }, outputItem(id));
const long = 'c'.repeat(65);
const toMistral = (id) => ({
  ...chat(user, calling('call00001'), toolMessage('call00001'), calling(id), toolMessage(id)),
  model: 'mistral-small-latest',
});

testRule('invalid-id', {
  defaults: { kind: 'responses' },
  clean: {
    'ids as the server gives them': pair('c'.repeat(64), { id: 'fc_1' }),
    'any id elsewhere': { provider: 'vllm', body: pair(long, { id: 'x' }) },
  },
  flagged: {
    'a search that has lost its id': {
      kind: 'responses',
      body: responses({ type: 'web_search_call', status: 'completed' }, user),
      at: '/input/0/id',
      underlines: '{',
      severity: 'warning',
      message: /without the "id"/,
      suggestions: { 'Remove this item': responses(user) },
    },
    'a long call id, once': {
      body: pair(long),
      at: '/input/0/call_id',
      underlines: /^"ccccccccccccccccccccccc/,
      message: 'This id has 65 characters; the limit is 64.',
      suggestions: { 'Use "call00001" for the call and its result': pair('call00001') },
    },
    'an empty call id': {
      body: pair(''),
      at: '/input/0/call_id',
      underlines: '""',
      message: /empty/,
      suggestions: { 'Use "call00001" for the call and its result': pair('call00001') },
    },
    'a long id in chat': {
      kind: 'chat',
      body: chat(calling(long), toolMessage(long)),
      at: '/messages/0/tool_calls/0/id',
      underlines: /^"ccccccccccccccccccccccc/,
      severity: 'warning',
      message: /limit is 40/,
      suggestions: {
        'Use "call00001" for the call and its result': chat(calling('call00001'), toolMessage('call00001')),
      },
    },
    'an id of another form than the model reads, with a new id that is not taken': {
      kind: 'chat',
      provider: 'mistral',
      body: toMistral('call_1'),
      at: '/messages/3/tool_calls/0/id',
      underlines: '"call_1"',
      severity: 'warning',
      message: 'mistral-small-latest may need a call id to be exactly 9 letters and digits.',
      suggestions: { 'Use "call00002" for the call and its result': toMistral('call00002') },
    },
    "another type's prefix": {
      body: pair('a', { id: 'msg_1' }),
      at: '/input/0/id',
      underlines: '"msg_1"',
      message: /starts with "fc_"/,
      fixed: pair('a'),
    },
    'odd characters': {
      body: pair('a', { id: 'fc_1|2' }),
      at: '/input/0/id',
      underlines: '"fc_1|2"',
      message: /only letters/,
      fixed: pair('a'),
    },
    'a reasoning id, which cannot be dropped': {
      body: responses({ ...reasoningItem, id: '1' }, { ...assistant, id: 'msg_1' }),
      at: '/input/0/id',
      underlines: '"1"',
      message: /"rs_"/,
    },
  },
});
