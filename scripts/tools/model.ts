import { createWriteStream, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { cachePath } from './paths';
import { freePort, LOOPBACK } from './ports';
import { messageOf, run, start } from './processes';
import { fetchPackage, findOnPath } from './programs';

export const MODEL = 'smollm2';

// Small enough to answer at once on two cores, and able to hold a short conversation. Apache 2.0.
const REPOSITORY = 'HuggingFaceTB/SmolLM2-360M-Instruct';
const FILES = ['config.json', 'generation_config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

// The chat template of tokenizer_config.json, in the syntax that Ollama reads.
const MODELFILE = `FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
SYSTEM You are a helpful AI assistant named SmolLM, trained by Hugging Face
PARAMETER stop <|im_start|>
PARAMETER stop <|im_end|>
PARAMETER num_ctx 8192
`;

// Ollama's threads spin while they wait for each other, so with no core left for the editor it gets far slower.
const THREADS = availableParallelism() <= 2 ? 'PARAMETER num_thread 1\n' : '';

export interface ModelServer {
  port: number;
  baseUrl: string;
}

/** Starts an Ollama of our own, with its home and models in the cache, on the preferred port if that is free. */
export async function serveModel(preferredPort?: number): Promise<ModelServer> {
  const ollama = findOnPath('ollama') ?? (await fetchOllama());
  const home = cachePath('ollama');
  mkdirSync(home, { recursive: true });

  // Ollama writes the manifest last, so an interrupted import leaves none.
  const imported = existsSync(manifestFile());
  const weights = imported ? undefined : await fetchWeights();

  const port = await freePort(preferredPort);
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('OLLAMA_'))),
    HOME: home,
    USERPROFILE: home,
    OLLAMA_MODELS: join(home, 'models'),
    OLLAMA_HOST: `${LOOPBACK}:${port}`,
    OLLAMA_NO_CLOUD: '1',
  };
  const server = start([ollama, 'serve'], { env });
  await server.printed(/Listening on/);

  if (weights) {
    console.log(`Importing it as ${MODEL} ...`);
    await run([ollama, 'create', MODEL, '--quantize', 'q8_0'], { cwd: weights, env }).catch(async (error: unknown) => {
      await server.stop();
      throw error;
    });
    rmSync(weights, { recursive: true });
  }
  return { port, baseUrl: `http://${LOOPBACK}:${port}/v1` };
}

const manifestFile = (): string => cachePath('ollama/models/manifests/registry.ollama.ai/library', MODEL, 'latest');

/** The GGUF file that Ollama's import wrote. */
export function modelFile(): string {
  const { layers } = JSON.parse(readFileSync(manifestFile(), 'utf8')) as { layers: Record<string, string>[] };
  const { digest } = layers.find(({ mediaType }) => mediaType === 'application/vnd.ollama.image.model')!;
  return cachePath('ollama/models/blobs', digest!.replace(':', '-'));
}

/** The variables that tell live tests where the model is. */
export function liveVariables({ baseUrl }: ModelServer): Record<string, string> {
  return { LLMREQ_LIVE_URL: baseUrl, LLMREQ_LIVE_MODEL: MODEL };
}

async function fetchOllama(): Promise<string> {
  return join(await fetchPackage('ollama', 'ollama=*=cpu*'), 'bin/ollama');
}

async function fetchWeights(): Promise<string> {
  const folder = cachePath('weights');
  mkdirSync(folder, { recursive: true });
  console.log(`Fetching ${REPOSITORY} (730 MB) from Hugging Face into .cache/ ...`);
  const hub = process.env.HF_ENDPOINT ?? 'https://huggingface.co';
  for (const name of FILES) await download(`${hub}/${REPOSITORY}/resolve/main/${name}`, join(folder, name));
  writeFileSync(join(folder, 'Modelfile'), MODELFILE + THREADS);
  return folder;
}

/** The file gets its name only when all of it has arrived. */
export async function download(url: string, file: string): Promise<void> {
  if (existsSync(file)) return;
  const partial = `${file}.part`;
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    await pipeline(response.body, createWriteStream(partial));
  } catch (error) {
    throw new Error(`Could not download ${url}: ${messageOf(error)}.`, { cause: error });
  }
  renameSync(partial, file);
}
