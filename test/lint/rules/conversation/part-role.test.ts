import { testRule } from '../../rule-tester';
import { calling, callItem, chat, outputItem, PDF, responses, saying, toolMessage } from '../requests';

const picture = { type: 'image_url', image_url: { url: 'https://example.com/chart.png' } };
const said = (role, type, more = {}) => responses({ role, content: [{ type, text: 'Rising.', ...more }] });
const returned = (type) => responses(callItem('a'), outputItem('a', [{ type, text: 'High' }]));

testRule('part-role', {
  clean: {
    "the user's image": chat(saying(picture)),
    "the assistant's output": { kind: 'responses', body: said('assistant', 'output_text') },
  },
  flagged: {
    "a tool's image": {
      body: chat(calling('a'), toolMessage('a', [picture])),
      at: '/messages/1/content/0/type',
      underlines: '"image_url"',
      message: /belongs in a "user" message/,
    },
    'an image in the system message on DeepSeek': {
      provider: 'deepseek',
      body: chat({ role: 'system', content: [picture] }),
      at: '/messages/0/content/0/type',
      underlines: '"image_url"',
      message: /"system"/,
    },
    "the assistant's input text": {
      kind: 'responses',
      body: said('assistant', 'input_text'),
      at: '/input/0/content/0/type',
      underlines: '"input_text"',
      message: /"output_text"/,
      fixed: said('assistant', 'output_text'),
    },
    "the user's output text": {
      kind: 'responses',
      body: said('user', 'output_text', { annotations: [] }),
      at: '/input/0/content/0/type',
      underlines: '"output_text"',
      message: /"input_text"/,
      fixed: said('user', 'input_text'),
    },
    "a tool's output text": {
      kind: 'responses',
      body: returned('output_text'),
      at: '/input/1/output/0/type',
      underlines: '"output_text"',
      message: /tool's output/,
      fixed: returned('input_text'),
    },
    "the assistant's image": {
      kind: 'responses',
      body: responses({ role: 'assistant', content: [{ type: 'input_image', file_id: 'file-1' }] }),
      at: '/input/0/content/0/type',
      underlines: '"input_image"',
      message: /only text/,
    },
    'a document on DeepSeek': {
      provider: 'deepseek',
      body: chat(
        saying({ type: 'file', file: { filename: 'a.pdf', file_data: `data:application/pdf;base64,${PDF}` } }),
      ),
      at: '/messages/0/content/0/type',
      underlines: '"file"',
      severity: 'warning',
      message: /only text and images/,
    },
  },
});
