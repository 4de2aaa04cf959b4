import assert from 'node:assert/strict';
import { BODIES, closeServers, execute, rulesAt, serveAll } from './requests';
import { eventually, freshWorkspace, message, open, workbench } from './support';

describe('Restricted Mode', () => {
  before(() => freshWorkspace());
  after(closeServers);

  it('lints but does not run', async () => {
    const server = await serveAll();
    const { uri } = (await open('a.chat.json', { ...BODIES.chat, temprature: 1 })).document;
    await eventually(() => assert.deepEqual(rulesAt(uri), ['unknown-field']));
    await workbench().getByText('Trust this workspace to run').waitFor();

    await execute('llmreq.run');
    await execute('llmreq.compare', uri, [{ model: 'other' }]);
    assert.match(await message('Restricted Mode'), /Nothing is sent/);
    assert.deepEqual(server.requests, []);
  });
});
