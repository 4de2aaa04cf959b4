import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cachePath } from './paths';
import { freePort, LOOPBACK } from './ports';
import { run, start } from './processes';
import { fetchPackage } from './programs';

const VERSION = '1.5.0';

/** Starts OGX, a real Batch API, in front of an Ollama. Its models are that server's, with `ollama/` before the name. */
export async function serveBatchApi(ollamaUrl: string): Promise<{ baseUrl: string }> {
  const program = await installOgx();
  const [port, home] = [await freePort(), mkdtempSync(join(tmpdir(), 'llmreq-ogx-'))];
  const store = (table: string) => ({ table_name: table, backend: 'sql_default' });
  const provider = (id: string, type: string, config: object) => [{ provider_id: id, provider_type: type, config }];
  // Its own defaults listen on every interface, and include vendors.
  const config = {
    version: 2,
    distro_name: 'batch-test',
    apis: ['inference', 'files', 'batches'],
    server: { host: LOOPBACK, port },
    providers: {
      inference: provider('ollama', 'remote::ollama', { base_url: ollamaUrl }),
      files: provider('files', 'inline::localfs', { storage_dir: './files', metadata_store: store('files') }),
      batches: provider('batches', 'inline::reference', { sqlstore: store('batches') }),
    },
    storage: {
      backends: {
        kv_default: { type: 'kv_sqlite', db_path: './kv.db' },
        sql_default: { type: 'sql_sqlite', db_path: './sql.db' },
      },
    },
  };
  writeFileSync(join(home, 'ogx.yaml'), JSON.stringify(config));
  const env = { PATH: process.env.PATH, HOME: home, OTEL_SDK_DISABLED: 'true', COLUMNS: '200' };
  const server = start([program, 'run', './ogx.yaml', '--insecure'], { cwd: home, env });
  process.on('exit', () => rmSync(home, { recursive: true, force: true }));
  await server.printed(/Uvicorn running/);
  return { baseUrl: `http://${LOOPBACK}:${port}/v1` };
}

async function installOgx(): Promise<string> {
  const venv = cachePath(`ogx-${VERSION}`);
  const ready = join(venv, 'ready');
  if (!existsSync(ready)) {
    // It needs a newer Python than some systems have.
    await run([join(await fetchPackage('python', 'python=3.12'), 'bin/python'), '-m', 'venv', venv]);
    await run([join(venv, 'bin/pip'), 'install', '--only-binary=:all:', `ogx==${VERSION}`]);
    writeFileSync(ready, '');
  }
  return join(venv, 'bin/ogx');
}
