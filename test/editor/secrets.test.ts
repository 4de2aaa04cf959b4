import assert from 'node:assert/strict';
import { answering, startServer } from '../support/server';
import { CHAT, click, ended, run, useServer } from './panel-support';
import { eventually, write } from './support';

describe('secrets and .env files', () => {
  const serve = useServer();

  it('follows the .env above a file, though it is not at the top of the workspace', async () => {
    const server = await startServer();
    try {
      write('.env', `OPENAI_BASE_URL=${server.baseUrl}\nOPENAI_API_KEY=for-the-gateway`);
      await ended(await run('sub/a.chat.json', CHAT));
      assert.equal(server.requests[0].headers.authorization, 'Bearer for-the-gateway');
    } finally {
      await server.close();
    }
  });

  it("sends an MCP server's token, and masks it in the Request tab", async () => {
    const server = await serve(answering('High tide.'));
    const tools = [{ type: 'mcp', server_label: 'tides', server_url: 'https://example.com', authorization: 'letmein' }];
    const page = await run('a.responses.json', { model: 'test-model', input: 'When?', tools });
    await ended(page);
    assert.deepEqual(server.requests[0].body.tools, tools);
    await click(page, 'Request', 'tab');
    await eventually(async () => assert.match(await page.locator('#request code').innerText(), /"\*{7}"/));
    assert.doesNotMatch(await page.content(), /letmein/);
  });
});
