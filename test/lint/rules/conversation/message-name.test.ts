import { messageName } from '../../../../src/lint/rules/conversation/message-name';
import { testRule } from '../../rule-tester';
import { chat, user } from '../requests';

const named = (name) => chat({ ...user, name });
const at = '/messages/0/name';
const removal = { 'Remove "name"': chat(user) };

testRule(messageName, {
  clean: {
    'a plain name': named('harbour-master_1'),
    'any name elsewhere': { provider: 'ollama', body: named('a b') },
  },
  flagged: {
    'a space and an accent': {
      body: named('Zoë Le Gall'),
      at,
      message: /letters, digits/,
      suggestions: { 'Use "Zoe_Le_Gall"': named('Zoe_Le_Gall'), ...removal },
    },
    'an empty name': { body: named(''), at, message: /1 to 64/, suggestions: removal },
    'any name on Groq': {
      provider: 'groq',
      body: named('zoe'),
      at,
      severity: 'error',
      message: /Groq refuses/,
      suggestions: removal,
    },
  },
});
