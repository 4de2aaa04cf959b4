import { testRule } from '../../rule-tester';
import { calling, callItem, chat, outputItem, responses, toolMessage, user } from '../requests';

const STUB = 'TODO: the result of weather';
const flag = { underlines: `"${STUB}"`, severity: 'warning', message: /Replace it with the real result/ };

testRule('unfilled-tool-result', {
  clean: {
    'a result that is filled in': chat(user, calling('a'), toolMessage('a')),
    'a result that is a list of things to do': chat(user, calling('a'), { ...toolMessage('a'), content: 'TODO: milk' }),
    "the same words in the user's message": chat({ role: 'user', content: STUB }),
  },
  flagged: {
    'a tool message': {
      body: chat(user, calling('a'), { ...toolMessage('a'), content: STUB }),
      at: '/messages/2/content',
      ...flag,
    },
    'an output in Responses': {
      kind: 'responses',
      body: responses(callItem('a'), { ...outputItem('a'), output: STUB }),
      at: '/input/1/output',
      ...flag,
    },
  },
});
