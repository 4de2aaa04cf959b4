import { testRule } from '../../rule-tester';
import { assistant, reasoningItem, responses, user } from '../requests';

const answer = { ...assistant, id: 'msg_1' };
const unstored = (...input) => ({ ...responses(...input), store: false });

testRule('unstored-item', {
  defaults: { kind: 'responses' },
  clean: {
    'encrypted reasoning': unstored({ ...reasoningItem, encrypted_content: 'gAAAA' }, answer),
    'stored reasoning': responses(reasoningItem, answer),
  },
  flagged: {
    'reasoning by id alone': {
      body: unstored(reasoningItem, answer),
      at: '/input/0/id',
      underlines: '"rs_1"',
      message: /"encrypted_content"/,
      suggestions: { 'Remove the reasoning item': unstored(answer) },
    },
    'a reference': {
      body: unstored({ type: 'item_reference', id: 'msg_1' }, user),
      at: '/input/0/id',
      underlines: '"msg_1"',
      severity: 'warning',
      message: /in full/,
    },
  },
});
