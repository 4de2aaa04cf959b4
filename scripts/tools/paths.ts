import { mkdirSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const projectRoot = resolve(__dirname, '../..');

/** A path in the git-ignored cache. It holds no link, because conda writes it into the programs that it installs. */
export function cachePath(...parts: string[]): string {
  const cache = join(projectRoot, '.cache');
  mkdirSync(cache, { recursive: true });
  return join(realpathSync(cache), ...parts);
}
