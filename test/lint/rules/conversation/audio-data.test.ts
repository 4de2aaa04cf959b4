import { testRule } from '../../rule-tester';
import { base64, callItem, chat, outputItem, responses, saying } from '../requests';

const WAV = base64('RIFF....WAVE');
const playing = (data, format = 'wav') => chat(saying({ type: 'input_audio', input_audio: { data, format } }));
const holder = '/messages/0/content/0/input_audio';

testRule('audio-data', {
  clean: { wav: playing(WAV), mp3: playing(base64('ID3'), 'mp3') },
  flagged: {
    'a data URL': {
      body: playing(`data:audio/wav;base64,${WAV}`),
      at: `${holder}/data`,
      underlines: /^"data:audio\/wav;base64,U/,
      message: /bare base64/,
      fixed: playing(WAV),
    },
    'a web address': {
      body: playing('https://example.com/surf.wav'),
      at: `${holder}/data`,
      underlines: '"https://example.com/surf.wav"',
      message: /is not read/,
    },
    'the wrong format': {
      body: playing(WAV, 'mp3'),
      at: `${holder}/format`,
      underlines: '"mp3"',
      message: 'The data is wav, not mp3.',
      fixed: playing(WAV),
    },
    'Ogg called wav': {
      body: playing(base64('OggS')),
      at: `${holder}/data`,
      underlines: '"T2dnUy4uLi4uLi4uLi4uLi4uLi4uLi4uLi4uLi4u"',
      message: /audio\/ogg/,
    },
    'bare base64 in "audio_url"': {
      kind: 'responses',
      body: responses(callItem('a'), outputItem('a', [{ type: 'input_audio', audio_url: WAV }])),
      at: '/input/1/output/0/audio_url',
      underlines: '"UklGRi4uLi5XQVZFLi4uLi4uLi4uLi4uLi4uLi4u"',
      message: /is a data URL/,
    },
  },
});
