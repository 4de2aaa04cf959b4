import { testRule } from '../../rule-tester';
import { base64, chat, PDF, PNG, responses, saying } from '../requests';

const showing = (url) => chat(saying({ type: 'image_url', image_url: { url } }));
const inline = showing(`data:image/png;base64,${PNG}`);

testRule('image-url', {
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
      underlines: '"http://localhost/chart.png"',
    },
    'bare base64': {
      body: showing(PNG),
      message: /starts with "data:image\/png;base64,"/,
      fixed: inline,
      underlines: '"iVBORw0KLi4uLi4uLi4uLi4uLi4uLi4uLi4uLi4u"',
    },
    'a file name': { body: showing('chart.png'), message: /Local files are not read/, underlines: '"chart.png"' },
    'a local address': {
      body: showing('http://127.0.0.1/chart.png'),
      message: /your machine/,
      underlines: '"http://127.0.0.1/chart.png"',
    },
    'a web address on Ollama': {
      provider: 'ollama',
      body: showing('https://example.com/chart.png'),
      message: "Ollama refuses an image's web address. Give the image as a base64 data URL.",
      underlines: '"https://example.com/chart.png"',
    },
    'no ";base64"': {
      body: showing(`data:image/png,${PNG}`),
      message: /must be base64/,
      fixed: inline,
      underlines: '"data:image/png,iVBORw0KLi4uLi4uLi4uLi4uLi4uLi4uLi4uLi4u"',
    },
    'no data': { body: showing('data:image/png;base64,'), message: /no data/, underlines: '"data:image/png;base64,"' },
    "Python's bytes literal": {
      body: showing(`data:image/png;base64,b'${PNG}'`),
      message: /is not base64/,
      underlines: /^"data:image\/png;base64,b/,
    },
    'a vague media type': {
      body: showing(`data:application/octet-stream;base64,${PNG}`),
      message: /not the media type of an image/,
      fixed: inline,
      underlines: /^"data:application\/octet-/,
    },
    "another format's label": {
      body: showing(`data:image/jpeg;base64,${PNG}`),
      severity: 'warning',
      message: /is image\/png/,
      fixed: inline,
      underlines: /^"data:image\/jpeg;base64,/,
    },
    'an error page saved as an image': {
      body: showing(`data:image/png;base64,${base64('<html>')}`),
      message: /does not start as/,
      underlines: /^"data:image\/png;base64,P/,
    },
    'a drawing': {
      body: showing(`data:image/svg+xml;base64,${base64('<svg>')}`),
      message: 'OpenAI reads image/png, image/jpeg, image/gif and image/webp, not "image/svg+xml".',
      underlines: /^"data:image\/svg\+xml;base/,
    },
    'a PDF in Responses': {
      kind: 'responses',
      body: responses(saying({ type: 'input_image', image_url: `data:application/pdf;base64,${PDF}` })),
      at: '/input/0/content/0/image_url',
      underlines: /^"data:application\/pdf;ba/,
      message: /file part/,
    },
  },
});
