import assert from 'node:assert/strict';
import { contributes } from '../../package.json';
import { isLoopback } from '../../src/providers/destination';
import { PROVIDERS } from '../../src/providers/providers';

describe('the default of llmreq.localServers', () => {
  const servers = contributes.configuration.properties['llmreq.localServers'].default;

  it('has the usual URL of each provider that runs locally', () => {
    const local = Object.values(PROVIDERS).filter(({ baseUrl }) => baseUrl && isLoopback(new URL(baseUrl)));
    assert.deepEqual(
      servers.slice(0, local.length),
      local.map(({ id, baseUrl }) => ({ provider: id, baseUrl })),
    );
  });

  it('names no other machine', () => {
    assert.ok(servers.every(({ baseUrl }) => isLoopback(new URL(baseUrl))));
  });
});
