import assert from 'node:assert/strict';
import { closeServers, KEY, serve } from '../run/support';
import { selfSigned } from '../support/certificate';
import { llmreq, scratch } from '../support/cli';
import { startProxy } from '../support/proxy';

const PASSWORD = 'pr0xy+p@ssword';

// The command resolves every name to loopback, so that no look-up leaves the machine.
const RESOLVER = `require('node:dns').lookup = (_host, { all }, done) =>
  setImmediate(() => (all ? done(null, [{ address: '127.0.0.1', family: 4 }]) : done(null, '127.0.0.1', 4)));`;

describe('llmreq run on a network', () => {
  let cwd, tls, proxy;

  before(() => {
    cwd = scratch({ 'a.chat.json': { model: 'm', messages: [{ role: 'user', content: 'Hi' }] }, 'dns.js': RESOLVER });
    tls = selfSigned('llm.test', cwd);
  });

  afterEach(async () => {
    proxy?.close();
    await closeServers();
  });

  const run = (baseUrl, env = {}, ...flags) =>
    llmreq(['run', 'a.chat.json', '--base-url', baseUrl, '--retries', '0', ...flags], {
      cwd,
      env: { NODE_OPTIONS: '--require ./dns.js', NODE_EXTRA_CA_CERTS: 'cert.pem', LLMREQ_API_KEY: KEY, ...env },
    });

  it('trusts a certificate through NODE_EXTRA_CA_CERTS, and for its own name only', async () => {
    const { port, requests } = await serve(undefined, { tls });
    const untrusted = await run(`https://llm.test:${port}/v1`, { NODE_EXTRA_CA_CERTS: '' });
    assert.match(untrusted.stderr, /not trusted: self.signed certificate[^]*NODE_EXTRA_CA_CERTS/);
    assert.match((await run(`https://other.test:${port}/v1`)).stderr, /not trusted[^]*name that the certificate/);
    assert.deepEqual([untrusted.code, requests.length], [1, 0]);
    assert.equal((await run(`https://llm.test:${port}/v1`)).stdout, 'Hello, world.');
  });

  it('tunnels through HTTPS_PROXY, with or without a scheme, and the proxy sees no key', async () => {
    const server = await serve(undefined, { tls });
    const { host, seen } = (proxy = await startProxy(server));
    for (const HTTPS_PROXY of [`http://me:${encodeURIComponent(PASSWORD)}@${host}`, host]) {
      assert.equal((await run(`https://llm.test:${server.port}/v1`, { HTTPS_PROXY })).stdout, 'Hello, world.');
    }
    assert.deepEqual(
      seen.map(({ headers }) => [headers['proxy-authorization'], headers.authorization]),
      [
        [`Basic ${btoa(`me:${PASSWORD}`)}`, undefined],
        [undefined, undefined],
      ],
    );
  });

  it('uses HTTP_PROXY, but not for loopback or a host in NO_PROXY', async () => {
    const server = await serve();
    const { host, seen } = (proxy = await startProxy(server));
    const named = `http://llm.test:${server.port}/v1`;
    for (const [baseUrl, NO_PROXY] of [
      [server.baseUrl, ''],
      [named, 'a.test, .test'],
      [named, 'a.test'],
    ]) {
      assert.equal(seen.length, 0);
      assert.equal((await run(baseUrl, { HTTP_PROXY: `http://${host}`, NO_PROXY })).stdout, 'Hello, world.');
    }
    assert.deepEqual(
      seen.map(({ url }) => url),
      [`${named}/chat/completions`],
    );
  });

  it("names a proxy's refusal, without the password that it echoes", async () => {
    const server = await serve(undefined, { tls });
    const { host } = (proxy = await startProxy(server, (socket, { headers }) => {
      const body = `Not ${PASSWORD}, nor ${headers['proxy-authorization']}`;
      socket.end(`HTTP/1.1 403 Forbidden\r\ncontent-length: ${body.length}\r\n\r\n${body}`);
    }));
    const HTTPS_PROXY = `http://me:${PASSWORD.replace('@', '%40')}@${host}`;
    const { code, stderr } = await run(`https://llm.test:${server.port}/v1`, { HTTPS_PROXY });
    assert.equal(code, 1);
    assert.match(stderr, /The proxy would not pass.*403.*\n.*Not \[key hidden\], nor Basic \[key hidden\]\n/);
  });

  it('times out on a silent proxy, and names one that is down or of another kind', async () => {
    const server = await serve(undefined, { tls });
    const { host } = (proxy = await startProxy(server, (socket) => socket.on('end', () => socket.end())));
    const through = async (scheme, ...flags) =>
      (await run(`https://llm.test:${server.port}/v1`, { HTTPS_PROXY: `${scheme}://me:secret1@${host}` }, ...flags))
        .stderr;
    assert.match(await through('http', '--idle-timeout', '0.3'), /timed out/);
    assert.match(await through('socks5'), /not an http:\/\/ or https:\/\/ URL/);
    proxy.close();
    assert.ok((await through('http')).startsWith(`error: The connection to the proxy at ${host} was refused.`));
  });
});
