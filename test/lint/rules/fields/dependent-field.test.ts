import { chat, responses } from '../../bodies';
import { testRule } from '../../rule-tester';

const plain = (fields = {}) => chat('gpt-5.4', fields);
const asking = (fields = {}) => responses('gpt-6-sol', fields);
const speaking = (fields = {}) =>
  chat('gpt-audio-1.5', { modalities: ['text', 'audio'], audio: { voice: 'alloy', format: 'wav' }, ...fields });
const usage = { include_usage: true };
const metadata = { team: 'search' };
const window = { background_options: { completion_window: '2h' } };
const persistent = { reasoning: { experimental: { persistent: { deadline: '24h' } } } };

testRule('dependent-field', {
  clean: {
    'each with the field that it needs': plain({
      logprobs: true,
      top_logprobs: 2,
      stream: true,
      stream_options: usage,
      store: true,
      metadata,
    }),
    'metadata in Responses': { kind: 'responses', body: asking({ metadata, store: false }) },
    'options that the provider ignores': {
      kind: 'responses',
      provider: 'deepseek',
      body: responses('deepseek-flash', { stream_options: {} }),
    },
    'audio that is not streamed': speaking(),
  },
  flagged: {
    'stream options': {
      body: plain({ stream_options: usage }),
      at: '/stream_options',
      underlines: '"stream_options"',
      message: '"stream_options" needs "stream": true.',
      suggestions: {
        'Set "stream" to true': plain({ stream_options: usage, stream: true }),
        'Remove "stream_options"': plain(),
      },
    },
    'stream options with streaming off': {
      body: plain({ stream_options: usage, stream: false }),
      at: '/stream_options',
      underlines: '"stream_options"',
      message: /needs "stream"/,
      fixed: plain({ stream: false }),
      suggestions: { 'Set "stream" to true': plain({ stream_options: usage, stream: true }) },
    },
    'top_logprobs at an unknown server': {
      provider: 'generic',
      body: plain({ top_logprobs: 2 }),
      at: '/top_logprobs',
      underlines: '"top_logprobs"',
      severity: 'warning',
      message: /needs "logprobs"/,
      suggestions: {
        'Set "logprobs" to true': plain({ top_logprobs: 2, logprobs: true }),
        'Remove "top_logprobs"': plain(),
      },
    },
    'metadata with store off': {
      body: plain({ metadata, store: false }),
      at: '/metadata',
      underlines: '"metadata"',
      message: '"metadata" needs "store": true.',
      suggestions: {
        'Set "store" to true': plain({ metadata, store: true }),
        'Remove "metadata"': plain({ store: false }),
      },
    },
    'metadata with store unset': {
      body: plain({ metadata }),
      at: '/metadata',
      underlines: '"metadata"',
      severity: 'warning',
      message: /by default/,
      suggestions: { 'Set "store" to true': plain({ metadata, store: true }), 'Remove "metadata"': plain() },
    },
    'audio without its modality': {
      body: speaking({ modalities: undefined }),
      at: '/audio',
      underlines: '"audio"',
      message: '"audio" needs "audio" in "modalities".',
      suggestions: {
        'Add "audio" in "modalities"': speaking({ modalities: ['audio'] }),
        'Remove "audio"': chat('gpt-audio-1.5'),
      },
    },
    'the modality without audio': {
      body: speaking({ audio: undefined }),
      at: '/modalities',
      underlines: '"modalities"',
      message: /a voice and a format/,
      suggestions: { 'Remove "modalities"': chat('gpt-audio-1.5') },
    },
    'audio without text': {
      body: speaking({ modalities: ['audio'] }),
      at: '/modalities',
      underlines: '"modalities"',
      message: 'Audio output needs "text" in "modalities".',
      fixed: speaking(),
    },
    'streamed wav': {
      body: speaking({ stream: true }),
      at: '/audio/format',
      underlines: '"wav"',
      message: /pcm16/,
      suggestions: {
        'Set "audio.format" to "pcm16"': speaking({ stream: true, audio: { voice: 'alloy', format: 'pcm16' } }),
        'Set "stream" to false': speaking({ stream: false }),
      },
    },
    'a long window': {
      kind: 'responses',
      body: asking(window),
      at: '/background_options/completion_window',
      underlines: '"2h"',
      message: /needs "background"/,
      suggestions: {
        'Set "background" to true': asking({ ...window, background: true }),
        'Remove "background_options"': asking(),
      },
    },
    'persistent reasoning': {
      kind: 'responses',
      body: asking(persistent),
      at: '/reasoning/experimental/persistent',
      underlines: '"persistent"',
      message: /clock/,
      suggestions: {
        'Add "clock" in "tools"': asking({ ...persistent, tools: [{ type: 'clock' }] }),
        'Remove "reasoning.experimental.persistent"': asking({ reasoning: { experimental: {} } }),
      },
    },
  },
});
