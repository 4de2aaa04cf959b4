import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)\b/i;
const MODEL_DATA = 'data/models/';
const RULE = `\n\n${'='.repeat(80)}\n`;

/** Writes the licence of each package that esbuild put into a bundle, and those of the model data. */
export function writeNotices(metafiles: Metafile[], file = 'dist/THIRD-PARTY-NOTICES.txt'): void {
  const inputs = metafiles.flatMap(({ outputs }) => Object.values(outputs).flatMap((out) => Object.keys(out.inputs)));
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input)?.[0] ?? []));
  const notices = new Set([...folders].map(noticeOf).sort());
  if (inputs.some((input) => input.startsWith(MODEL_DATA)))
    notices.add(readFileSync(`${MODEL_DATA}LICENSE`, 'utf8').trim());
  writeFileSync(
    file,
    `${['The files in this folder include code or data from these packages.', ...notices].join(RULE)}\n`,
  );
}

function noticeOf(folder: string): string {
  const read = (name: string) => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = readdirSync(folder).flatMap((entry) => (LICENCE_FILE.test(entry) ? read(entry) : []));
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
