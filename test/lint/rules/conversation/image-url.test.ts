import { imageUrl } from '../../../../src/lint/rules/conversation/image-url';
import { testRule } from '../../rule-tester';
import { base64, chat, PDF, PNG, responses, saying } from '../requests';

const showing = (url) => chat(saying({ type: 'image_url', image_url: { url } }));
const inline = showing(`data:image/png;base64,${PNG}`);

testRule(imageUrl, {
  defaults: { at: '/messages/0/content/0/image_url/url' },
  clean: {
    'a web address': showing('https://example.com/chart.png'),
    'a data URL': inline,
    'the common spelling image/jpg': showing(`data:image/jpg;base64,${base64('\xff\xd8\xff')}`),
    'a local address on a local server': { provider: 'vllm', body: showing('http://localhost/chart.png') },
    'a file URL on a local server': { provider: 'vllm', body: showing('file:///charts/chart.png') },
    'a PDF on Gemini': { provider: 'gemini', body: showing(`data:application/pdf;base64,${PDF}`) },
  },
  flagged: {
    'a local address at DeepSeek': {
      provider: 'deepseek',
      body: showing('http://localhost/chart.png'),
      severity: 'warning',
      message: /your machine/,
    },
    'bare base64': { body: showing(PNG), message: /starts with "data:image\/png;base64,"/, fixed: inline },
    'a file name': { body: showing('chart.png'), message: /Local files are not read/ },
    'a local address': { body: showing('http://127.0.0.1/chart.png'), message: /your machine/ },
    'a web address on Ollama': {
      provider: 'ollama',
      body: showing('https://example.com/chart.png'),
      message: /does not fetch/,
    },
    'no ";base64"': { body: showing(`data:image/png,${PNG}`), message: /must be base64/, fixed: inline },
    'no data': { body: showing('data:image/png;base64,'), message: /no data/ },
    "Python's bytes literal": { body: showing(`data:image/png;base64,b'${PNG}'`), message: /is not base64/ },
    'a vague media type': {
      body: showing(`data:application/octet-stream;base64,${PNG}`),
      message: /not the media type of an image/,
      fixed: inline,
    },
    "another format's label": {
      body: showing(`data:image/jpeg;base64,${PNG}`),
      severity: 'warning',
      message: /is image\/png/,
      fixed: inline,
    },
    'an error page saved as an image': {
      body: showing(`data:image/png;base64,${base64('<html>')}`),
      message: /does not start as/,
    },
    'a drawing': { body: showing(`data:image/svg+xml;base64,${base64('<svg>')}`), message: /PNG, JPEG, GIF and WebP/ },
    'a PDF in Responses': {
      kind: 'responses',
      body: responses(saying({ type: 'input_image', image_url: `data:application/pdf;base64,${PDF}` })),
      at: '/input/0/content/0/image_url',
      message: /file part/,
    },
  },
});
