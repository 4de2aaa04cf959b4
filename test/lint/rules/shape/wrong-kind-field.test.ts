import { testRule } from '../../rule-tester';
import { chat, chatWith, responses, responsesWith, user } from '../requests';

const model = 'some-model';
const system = chat({ role: 'system', content: 'Be brief.' }, user);
const format = { type: 'text' };
const inChat = (given, wanted) => ({ body: chatWith(given), at: `/${Object.keys(given)[0]}`, fixed: chatWith(wanted) });
const inResponses = (given, wanted) => ({
  kind: 'responses',
  body: responsesWith(given),
  at: `/${Object.keys(given)[0]}`,
  fixed: responsesWith(wanted),
});

testRule('wrong-kind-field', {
  defaults: { message: /belongs to/ },
  clean: {
    "OpenRouter's own reasoning field": { provider: 'openrouter', body: chatWith({ reasoning: { effort: 'low' } }) },
    'a saved prompt': { kind: 'responses', body: { model, prompt: { id: 'pmpt_1' } } },
    'a key that every object inherits': chatWith({ constructor: 1 }),
  },
  flagged: {
    'messages in Responses': {
      kind: 'responses',
      body: chat(user),
      at: '/messages',
      underlines: '"messages"',
      message: '"messages" belongs to Chat Completions. Use "input", or name the file *.chat.json.',
      fixed: responses(user),
    },
    'messages in a completion': {
      kind: 'completion',
      provider: 'vllm',
      body: chat(user),
      at: '/messages',
      underlines: '"messages"',
    },
    'a prompt in chat': {
      body: { model, prompt: user.content },
      at: '/prompt',
      underlines: '"prompt"',
      fixed: chat(user),
    },
    'a prompt in Responses': {
      kind: 'responses',
      body: { model, prompt: 'Hi' },
      at: '/prompt',
      underlines: '"prompt"',
      fixed: { model, input: 'Hi' },
    },
    'instructions in chat': {
      body: chatWith({ instructions: 'Be brief.' }),
      at: '/instructions',
      underlines: '"instructions"',
      fixed: system,
    },
    "Anthropic's system": {
      body: chatWith({ system: 'Be brief.' }),
      at: '/system',
      underlines: '"system"',
      message: /Anthropic/,
      fixed: system,
    },
    'a token limit in chat': {
      ...inChat({ max_output_tokens: 50 }, { max_completion_tokens: 50 }),
      underlines: '"max_output_tokens"',
    },
    'a token limit that DeepSeek ignores': {
      ...inChat({ max_output_tokens: 50 }, { max_tokens: 50 }),
      provider: 'deepseek',
      severity: 'warning',
      underlines: '"max_output_tokens"',
    },
    'text settings in chat': {
      ...inChat({ text: { format, verbosity: 'low' } }, { response_format: format, verbosity: 'low' }),
      underlines: '"text"',
    },
    'a token limit in Responses': {
      ...inResponses({ max_tokens: 50 }, { max_output_tokens: 50 }),
      underlines: '"max_tokens"',
    },
    'an effort beside other reasoning settings': {
      ...inResponses(
        { reasoning_effort: 'low', reasoning: { summary: 'auto' } },
        { reasoning: { summary: 'auto', effort: 'low' } },
      ),
      underlines: '"reasoning_effort"',
    },
    'logprobs in Responses': {
      ...inResponses({ logprobs: true }, { include: ['message.output_text.logprobs'] }),
      underlines: '"logprobs"',
    },
    'a field whose counterpart is already set': {
      kind: 'responses',
      body: responsesWith({ max_tokens: 50, max_output_tokens: 90 }),
      at: '/max_tokens',
      underlines: '"max_tokens"',
      suggestions: { 'Remove "max_tokens"': responsesWith({ max_output_tokens: 90 }) },
    },
    'a field with no counterpart': {
      kind: 'responses',
      body: responsesWith({ seed: 1 }),
      at: '/seed',
      underlines: '"seed"',
      message: /nothing like it/,
      suggestions: { 'Remove "seed"': responses(user) },
    },
  },
});
