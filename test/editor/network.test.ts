import assert from 'node:assert/strict';
import { startProxy } from '../support/proxy';
import { startServer } from '../support/server';
import { BODIES, execute, outputOf } from './requests';
import { configure, eventually, freshWorkspace, open, write } from './support';

describe("the editor's proxy setting", () => {
  let server, proxy;

  before(() => configure('llmreq.results', 'output'));
  after(() => configure('llmreq.results', undefined));
  beforeEach(() => freshWorkspace());
  afterEach(async () => {
    await configure('http.proxy', undefined);
    proxy.close();
    await server.close();
  });

  async function runBehindProxy(name, host, listensOn) {
    server = await startServer(undefined, { host: listensOn });
    proxy = await startProxy(server);
    await configure('http.proxy', `http://${proxy.host}`);
    const endpoints = { test: { baseUrl: `http://${host}:${server.port}/v1` } };
    write('llmreq.json', { endpoints, routes: [{ files: '**', endpoint: 'test' }] });
    await open(name, BODIES.chat);
    await execute('llmreq.run');
    await eventually(() => assert.match(outputOf(name), /Hello, world\./));
    return proxy.seen.map(({ url }) => url).filter((url) => url.endsWith('/chat/completions'));
  }

  it('carries a request to a named host', async () => {
    const carried = await runBehindProxy('named.chat.json', 'llm.localhost', '127.0.0.1');
    assert.deepEqual(carried, [`http://llm.localhost:${server.port}/v1/chat/completions`]);
  });

  const loopbacks = [
    ['localhost', '::1'],
    ['[::1]', '::1'],
    ['127.0.0.1', '127.0.0.1'],
  ];
  if (process.platform === 'linux') loopbacks.push(['127.0.0.2', '127.0.0.2']);
  for (const [at, [host, listensOn]] of loopbacks.entries()) {
    it(`is passed over for ${host}`, async () => {
      assert.deepEqual(await runBehindProxy(`direct-${at}.chat.json`, host, listensOn), []);
    });
  }
});
