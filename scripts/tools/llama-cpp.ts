import { join } from 'node:path';
import { MODEL, modelFile, type ModelServer } from './model';
import { freePort, LOOPBACK } from './ports';
import { start } from './processes';
import { fetchPackage, findOnPath } from './programs';

/** Starts a llama.cpp of our own on the model that `serveModel` has imported. */
export async function serveLlamaCpp(): Promise<ModelServer> {
  const program =
    findOnPath('llama-server') ?? join(await fetchPackage('llama.cpp', 'llama.cpp=*=cpu*'), 'bin/llama-server');
  const port = await freePort();
  const options = {
    model: modelFile(),
    alias: MODEL,
    host: LOOPBACK,
    port,
    threads: 1,
    // It keeps old prompts in memory, by default up to 8 GB of them.
    'cache-ram': 0,
    'ctx-size': 4096,
  };
  const args = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('LLAMA_')));
  await start([program, ...args, '--jinja', '--offline'], { env }).printed(/listening on/);
  return { port, baseUrl: `http://${LOOPBACK}:${port}/v1` };
}
