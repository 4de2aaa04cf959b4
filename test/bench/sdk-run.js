// The peer of `llmreq run`: the least that a user of the official SDK would write.
const { readFileSync } = require('node:fs');
const { OpenAI } = require('openai');

async function main(file, baseURL) {
  const body = JSON.parse(readFileSync(file, 'utf8'));
  const stream = await new OpenAI({ baseURL, apiKey: 'none' }).chat.completions.create({ ...body, stream: true });
  for await (const chunk of stream) process.stdout.write(chunk.choices[0]?.delta.content ?? '');
}

main(...process.argv.slice(2));
