import { testRule } from '../../rule-tester';
import { assistant, callItem, outputItem, reasoningItem, user } from '../requests';

const stored = { ...callItem('a'), id: 'fc_1' };
const on = (model, ...input) => ({ model, input: [user, ...input, outputItem('a')] });

testRule('missing-reasoning-item', {
  defaults: { kind: 'responses' },
  clean: {
    'a call with its reasoning': on('gpt-6-luna', reasoningItem, stored),
    'a call with no server id': on('gpt-6-luna', callItem('a')),
    'a model that does not reason by default': on('gpt-5.4', stored),
    'a request that stores nothing': { ...on('gpt-6-luna', stored), store: false },
  },
  flagged: {
    'a stored call on its own': {
      body: on('gpt-6-luna', stored),
      at: '/input/1/id',
      underlines: '"fc_1"',
      message: /without that reasoning item/,
      suggestions: { 'Remove the id': on('gpt-6-luna', callItem('a')) },
    },
    'a stored answer on its own': {
      body: { model: 'gpt-6-luna', input: [user, { ...assistant, id: 'msg_1' }, user] },
      at: '/input/1/id',
      underlines: '"msg_1"',
      message: /without that reasoning item/,
      suggestions: { 'Remove the id': { model: 'gpt-6-luna', input: [user, assistant, user] } },
    },
  },
});
