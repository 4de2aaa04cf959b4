import { testRule } from '../../rule-tester';
import { calling, chat, PNG, responses, saying, toolMessage } from '../requests';

const url = `data:image/png;base64,${PNG}`;
const pairs = {
  text: [
    { type: 'text', text: 'Hi' },
    { type: 'input_text', text: 'Hi' },
  ],
  'an image': [
    { type: 'image_url', image_url: { url, detail: 'low' } },
    { type: 'input_image', image_url: url, detail: 'low' },
  ],
  'a file': [
    { type: 'file', file: { file_id: 'file-1' } },
    { type: 'input_file', file_id: 'file-1' },
  ],
};
const bothWays = Object.entries(pairs).flatMap(([name, [ofChat, ofResponses]]) => [
  [
    `${name} of Responses in chat`,
    {
      body: chat(saying(ofResponses)),
      at: '/messages/0/content/0/type',
      underlines: `"${ofResponses.type}"`,
      message: /belongs to Responses/,
      fixed: chat(saying(ofChat)),
    },
  ],
  [
    `${name} of chat in Responses`,
    {
      kind: 'responses',
      underlines: `"${ofChat.type}"`,
      body: responses(saying(ofChat)),
      at: '/input/0/content/0/type',
      message: /belongs to Chat/,
      fixed: responses(saying(ofResponses)),
    },
  ],
]);
const answering = (type) => responses({ role: 'assistant', content: [{ type, text: 'Rising.' }] });

testRule('part-shape', {
  clean: { "chat's parts in chat": chat(saying(...Object.values(pairs).map(([part]) => part))) },
  flagged: {
    ...Object.fromEntries(bothWays),
    "the assistant's text in Responses": {
      kind: 'responses',
      body: answering('text'),
      at: '/input/0/content/0/type',
      underlines: '"text"',
      message: /"output_text"/,
      fixed: answering('output_text'),
    },
    'a nested URL in Responses': {
      kind: 'responses',
      body: responses(saying({ type: 'input_image', image_url: { url } })),
      at: '/input/0/content/0/image_url',
      underlines: '"image_url"',
      message: /URL itself/,
      fixed: responses(saying({ type: 'input_image', image_url: url })),
    },
    "Anthropic's image": {
      body: chat(saying({ type: 'image', source: { type: 'base64', media_type: 'image/png', data: PNG } })),
      at: '/messages/0/content/0/type',
      underlines: '"image"',
      message: /Anthropic/,
      fixed: chat(saying({ type: 'image_url', image_url: { url } })),
    },
    "Anthropic's result, once": {
      body: chat(calling('a'), saying({ type: 'tool_result', tool_use_id: 'a', content: 'High' })),
      at: '/messages/1/content/0/type',
      underlines: '"tool_result"',
      message: /"tool" message/,
    },
    "Anthropic's call, once": {
      body: chat(
        { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'tide', input: {} }] },
        toolMessage('a'),
      ),
      at: '/messages/0/content/0/type',
      underlines: '"tool_use"',
      message: /"tool_calls"/,
    },
  },
});
