// The floor under `llmreq run`: it parses each chunk and prints its text, and checks nothing.
const { readFileSync } = require('node:fs');
const { request } = require('node:http');
const { createParser } = require('eventsource-parser');

const [file, baseUrl] = process.argv.slice(2);
let text = '';
const parser = createParser({
  onEvent: ({ data }) => (text += data === '[DONE]' ? '' : (JSON.parse(data).choices[0].delta.content ?? '')),
});
request(`${baseUrl}/chat/completions`, { method: 'POST' }, (response) => {
  response.setEncoding('utf8').on('data', (piece) => {
    parser.feed(piece);
    process.stdout.write(text);
    text = '';
  });
}).end(readFileSync(file));
