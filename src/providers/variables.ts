import { statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { readText } from '../request/read';
import { Refusal } from '../request/refusal';
import type { Config } from './config';

/** One place that sets variables. */
export interface Layer {
  /** Worded to follow "in": `the environment`. */
  name: string;
  /** An empty value counts as unset. */
  get(variable: string): string | undefined;
}

/** The user's own environment, and then a .env file, which may have come with a cloned repository. */
export type Variables = readonly [environment: Layer, dotenv: Layer];

/** `.env` lies beside llmreq.json, else in the workspace or current folder. It is read only if it is asked. */
export function variablesFor(config: Config, workspace: string | undefined, env = process.env): Variables {
  const folder = config.folder ?? workspace;
  const path = folder === undefined ? undefined : join(folder, '.env');
  let fromFile: Record<string, string> | undefined;
  return [
    { name: 'the environment', get: (variable) => env[variable]?.trim() || undefined },
    { name: path ?? '.env', get: (variable) => (fromFile ??= readDotenv(path))[variable]?.trim() || undefined },
  ];
}

function readDotenv(path: string | undefined): Record<string, string> {
  // Python users often have a folder of this name.
  if (!path || !statSync(path, { throwIfNoEntry: false })?.isFile()) return {};
  try {
    return parse(readText(path));
  } catch (error) {
    throw new Refusal(`${path}: ${(error as Error).message}`);
  }
}
