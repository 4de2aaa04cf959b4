// An application for `llmreq capture`: small calls, one after another.
const { OpenAI } = require('openai');

async function main(serverUrl, calls) {
  const client = new OpenAI({ baseURL: process.env.OPENAI_BASE_URL ?? serverUrl, apiKey: 'none' });
  let answers = 0;
  for (let call = 0; call < calls; call += 1) {
    const messages = [{ role: 'user', content: `Question ${call}` }];
    answers += (await client.chat.completions.create({ model: 'm', messages })).choices.length;
  }
  console.log(`${answers} answers`);
}

main(...process.argv.slice(2));
