// The peer of `llmreq test`: the least that a user of the official SDK would write. It lints nothing.
const { readdirSync, readFileSync } = require('node:fs');
const { OpenAI } = require('openai');

async function main(baseURL) {
  const client = new OpenAI({ baseURL, apiKey: 'none' });
  const files = readdirSync('.').filter((name) => name.endsWith('.chat.json'));
  let passed = 0;
  const work = async () => {
    for (let file; (file = files.shift());) {
      const reply = await client.chat.completions.create(JSON.parse(readFileSync(file, 'utf8')));
      if (reply.choices[0].finish_reason === 'stop') passed += 1;
    }
  };
  await Promise.all(Array.from({ length: 4 }, work));
  console.log(`${passed} passed`);
}

main(...process.argv.slice(2));
