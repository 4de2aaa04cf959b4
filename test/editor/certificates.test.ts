import assert from 'node:assert/strict';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { selfSigned } from '../support/certificate';
import { scratch } from '../support/cli';
import { startServer } from '../support/server';
import { BODIES, execute, outputOf } from './requests';
import { configure, eventually, freshWorkspace, open, write } from './support';

// Only here can a test stand in for the system's store without changing it: Node reads it from SSL_CERT_FILE, once.
const hasOwnStore =
  process.platform === 'linux' && vscode.workspace.getConfiguration('http').has('systemCertificatesNode');

describe("the editor's certificate setting", () => {
  const { SSL_CERT_FILE } = process.env;
  let server;

  before(async () => {
    const folder = scratch();
    server = await startServer(undefined, { tls: selfSigned('localhost', folder) });
    process.env.SSL_CERT_FILE = join(folder, 'cert.pem');
    if (hasOwnStore) await configure('http.systemCertificatesNode', true);
    await configure('llmreq.results', 'output');
  });

  after(async () => {
    if (SSL_CERT_FILE) process.env.SSL_CERT_FILE = SSL_CERT_FILE;
    else delete process.env.SSL_CERT_FILE;
    if (hasOwnStore) await configure('http.systemCertificatesNode', undefined);
    await configure('http.systemCertificates', undefined);
    await configure('llmreq.results', undefined);
    await server.close();
  });

  async function runWith(systemCertificates, name, expected) {
    await freshWorkspace();
    await configure('http.systemCertificates', systemCertificates);
    const endpoints = { test: { baseUrl: `https://localhost:${server.port}/v1` } };
    write('llmreq.json', { endpoints, routes: [{ files: '**', endpoint: 'test' }] });
    await open(name, BODIES.chat);
    await execute('llmreq.run');
    await eventually(() => assert.match(outputOf(name), expected));
  }

  it('is named when a certificate is not trusted, and nothing is sent', async () => {
    await runWith(false, 'untrusted.chat.json', /not trusted[^]*"http\.systemCertificates"/);
    assert.equal(server.requests.length, 0);
  });

  if (hasOwnStore)
    it("trusts what the system's store holds", () => runWith(true, 'trusted.chat.json', /Hello, world\./));
});
