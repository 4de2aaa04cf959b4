import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cachePath } from './paths';
import { run } from './processes';

/** The first of these programs that is on PATH. */
export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const extension = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + extension))).find(existsSync);
}

/** Installs a conda-forge package into the cache, once, and returns its folder. */
export async function fetchPackage(name: string, spec = name): Promise<string> {
  const prefix = cachePath('programs', name);
  // A conda folder cannot be renamed into place, so a file written last tells a whole one from an interrupted one.
  const finished = join(prefix, '.finished');
  if (existsSync(finished)) return prefix;

  const micromamba = findOnPath('micromamba');
  if (!micromamba) throw new Error(`Neither ${name} nor micromamba, which can fetch it, is on PATH.`);

  console.log(`Fetching ${name} from conda-forge into .cache/ ...`);
  rmSync(prefix, { recursive: true, force: true });
  await run([micromamba, 'create', '--yes', '--prefix', prefix, '--override-channels', '-c', 'conda-forge', spec]);
  writeFileSync(finished, '');
  return prefix;
}
